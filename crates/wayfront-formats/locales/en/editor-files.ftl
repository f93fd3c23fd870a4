### Errors and notes of the Tiled and LDtk readers.
