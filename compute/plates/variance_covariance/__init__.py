"""The plates and exercises of `content/variance-covariance.md`."""
