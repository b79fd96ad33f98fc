"""IMS Common Cartridge, with what Canvas adds to it, and zipped QTI exports."""
