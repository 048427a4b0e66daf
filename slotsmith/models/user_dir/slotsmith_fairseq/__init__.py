"""What `--user-dir` names. fairseq puts its parent on the import path, so it stands in a folder of its own."""

import slotsmith.models.plugin  # noqa: F401
