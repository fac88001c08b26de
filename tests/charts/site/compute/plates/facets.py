from ._gallery import facets as plate

__all__ = ["plate"]
