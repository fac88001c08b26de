from ._gallery import laid as plate

__all__ = ["plate"]
