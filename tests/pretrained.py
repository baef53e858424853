"""Tiny, untrained Hugging Face models, so that no test needs the network."""

import string


def save_language_models(folder):
    import torch
    import transformers
    from tokenizers import Tokenizer, models, processors

    special = {"unk_token": "[UNK]", "bos_token": "[CLS]", "cls_token": "[CLS]"}
    special |= {"sep_token": "[SEP]", "mask_token": "[MASK]"}
    symbols = [*dict.fromkeys(special.values()), *string.printable]
    letters = Tokenizer(models.BPE({s: n for n, s in enumerate(symbols)}, [], unk_token="[UNK]"))
    markers = [(marker, symbols.index(marker)) for marker in ("[CLS]", "[SEP]")]
    letters.post_processor = processors.TemplateProcessing("[CLS] $A [SEP]", special_tokens=markers)
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=letters, **special)
    shape = {"vocab_size": len(symbols), "hidden_size": 16, "num_hidden_layers": 2}
    shape |= {"num_attention_heads": 2, "max_position_embeddings": 128, "initializer_range": 0.5}
    torch.manual_seed(0)
    networks = {
        "causal": transformers.GPT2LMHeadModel(transformers.GPT2Config(**shape)),
        "masked": transformers.BertForMaskedLM(
            transformers.BertConfig(intermediate_size=16, **shape)
        ),
    }
    for name, network in networks.items():
        network.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return {name: str(folder / name) for name in networks}
