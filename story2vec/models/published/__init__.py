"""Story2Vec-F, -D and -U, as Lee and Jung published them."""
