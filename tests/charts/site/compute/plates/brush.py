from ._gallery import brush as plate

__all__ = ["plate"]
