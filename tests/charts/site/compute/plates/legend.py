from ._gallery import legend as plate

__all__ = ["plate"]
