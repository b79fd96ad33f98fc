"""What commit ab12403 wrote and promised. `make_ab12403.py` made all of it but `public.yml`."""

import json
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import yaml

FOLDER = Path(__file__).parent / "ab12403"
BACKUP = FOLDER / "backup.zip"
COURSE = FOLDER / "course"
PUBLIC = yaml.safe_load((FOLDER / "public.yml").read_bytes())

with ZipFile(BACKUP) as archive:
    MANIFEST = json.loads(archive.read("pandu-backup.json"))
MADE_AT = datetime.fromisoformat(MANIFEST["made_at"])


def recorded(name):
    return json.loads((FOLDER / name).read_bytes())
