//! Running compiled models.
