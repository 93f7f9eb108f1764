"""The parts of tools/peers and tools/cycles."""
