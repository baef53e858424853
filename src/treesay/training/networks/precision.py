"""Training multiplies in bfloat16 where the processor can. Emulated, it is slower than float32."""

import torch

HAS_BFLOAT16 = bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())
FAST_FLOAT = torch.bfloat16 if HAS_BFLOAT16 else torch.float32
