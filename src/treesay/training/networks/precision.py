"""Training multiplies in bfloat16 where the processor can. Emulated, it is slower than float32."""

import os

import torch

HAS_BFLOAT16 = bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())
FAST_FLOAT = torch.bfloat16 if HAS_BFLOAT16 else torch.float32

# Two caches keep a kernel for each shape of product. Batches seldom repeat a shape, so at their
# usual size they would hold a gigabyte to no purpose. Only the environment can set them.
os.environ.setdefault("LRU_CACHE_CAPACITY", "16")
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
