from ._gallery import inputs as plate

__all__ = ["plate"]
