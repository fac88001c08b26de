from ._gallery import zoom as plate

__all__ = ["plate"]
