from ._gallery import pair as plate

__all__ = ["plate"]
