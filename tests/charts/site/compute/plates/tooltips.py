from ._gallery import tooltips as plate

__all__ = ["plate"]
