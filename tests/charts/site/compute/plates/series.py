from ._gallery import series as plate

__all__ = ["plate"]
