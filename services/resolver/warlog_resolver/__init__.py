"""The resolver: folds inputs into outcomes and keeps the projections."""
