from ._gallery import matrix as plate

__all__ = ["plate"]
