"""The `slotsmith` task and its architectures. Importing this registers them with fairseq."""

from slotsmith.models.plugin import pretrained, recurrent, task, transformer

__all__ = ["pretrained", "recurrent", "task", "transformer"]
