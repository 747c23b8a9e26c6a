"""Downloads a release for this machine into a folder, and prints where its programs are."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

SYSTEM = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())


def main() -> None:
    folder, ref = Path(sys.argv[1]), os.environ["ACTION_REF"]
    tag = os.environ["VERSION"] or (ref if re.fullmatch(r"v\d+\.\d+\.\d+.*", ref) else "")
    pattern = f"wingmate-*-{SYSTEM}-{platform.machine().lower()}.*"
    shutil.rmtree(folder, ignore_errors=True)
    flags = ["--pattern", pattern, "--pattern", "SHA256SUMS", "--dir", str(folder)]
    subprocess.run(["gh", "release", "download", *flags, "--", *filter(None, [tag])], stdout=sys.stderr)
    archive, sums = next(folder.glob(pattern), None), folder / "SHA256SUMS"
    if not archive or not sums.exists():
        sys.exit(f"Can't download {pattern} and SHA256SUMS from the release {tag or 'that is latest'}.")
    if f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}" not in sums.read_text().splitlines():
        sys.exit(f"{archive.name} doesn't match the release's SHA256SUMS.")
    shutil.unpack_archive(archive, folder)
    print(next(path for path in folder.rglob("wingmate-replay*") if path.stem == "wingmate-replay").parent)


if __name__ == "__main__":
    main()
