"""Maps: the stored form, the readers of users' files, drawing and generation."""
