from ._gallery import driven as plate

__all__ = ["plate"]
