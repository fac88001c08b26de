from ._gallery import heat as plate

__all__ = ["plate"]
