"""What our encoders share: their output is named tensors, each with the batch first."""

from fairseq.models import FairseqEncoder
from torch import Tensor

Encoded = dict[str, Tensor]


class BatchFirstEncoder(FairseqEncoder):
    def reorder_encoder_out(self, encoder_out: Encoded, new_order: Tensor) -> Encoded:
        return {name: part.index_select(0, new_order) for name, part in encoder_out.items()}
