from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
# Real courses and files under other licences. Tests that read them skip if they are not there.
DATA = CHECKOUT.parent / "shared" / "data"
