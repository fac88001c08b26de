from ._gallery import histograms as plate

__all__ = ["plate"]
