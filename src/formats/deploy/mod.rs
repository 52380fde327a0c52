//! The files that the vendor's compiler leaves beside a model.
