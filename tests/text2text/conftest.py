"""Tiny Hugging Face models, made here and tuned on the toy treebank, with no network."""

from functools import cache

import pytest

import treesay


@pytest.fixture(scope="session")
def bases(toy_treebank, tmp_path_factory):
    """Folders of an untrained `t5`, `bart` and `gpt2`."""
    import torch
    import transformers as hf
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

    subwords = Tokenizer(models.BPE(unk_token="<unk>"))
    subwords.pre_tokenizer, subwords.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    words = [
        text for tree in treesay.read(toy_treebank) for w in tree for text in (w.form, w.lemma)
    ]
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    trainer = trainers.BpeTrainer(special_tokens=[*special.values()], show_progress=False)
    subwords.train_from_iterator(words, trainer)
    tokenizer = hf.PreTrainedTokenizerFast(tokenizer_object=subwords, **special)
    shape = {"vocab_size": len(tokenizer), "pad_token_id": 0, "eos_token_id": 1, "hidden_size": 32}
    shape |= {"num_attention_heads": 2, "decoder_start_token_id": 0}
    bart = {"encoder_layers": 1, "decoder_layers": 1, "decoder_attention_heads": 2}
    bart |= {"encoder_ffn_dim": 32, "decoder_ffn_dim": 32, "max_position_embeddings": 128}
    t5 = {"num_layers": 1, "d_kv": 16, "d_ff": 32, "dropout_rate": 0.0}
    gpt2 = {"n_layer": 2, "n_positions": 128, "n_inner": 32, "initializer_range": 0.1}
    torch.manual_seed(0)
    networks = {
        "t5": hf.T5ForConditionalGeneration(hf.T5Config(**t5, **shape)),
        "bart": hf.BartForConditionalGeneration(hf.BartConfig(**bart, **shape)),
        "gpt2": hf.GPT2LMHeadModel(hf.GPT2Config(**gpt2, **shape)),
    }
    folder = tmp_path_factory.mktemp("bases")
    for name, network in networks.items():
        network.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return {name: folder / name for name in networks}


@pytest.fixture(scope="session")
def few_trees(toy_treebank):
    path = toy_treebank.with_name("few.conllu")
    path.write_text("\n\n".join(toy_treebank.read_text().split("\n\n")[:6]) + "\n\n")
    return path


@pytest.fixture(scope="session")
def tuned(bases, toy_treebank, few_trees):
    """A model file for a base. Random weights need larger steps than pretrained ones."""

    @cache
    def tune(name):
        path = bases[name].with_suffix(".treesay")
        options = {"engine": "text2text", "pretrained": bases[name], "dev": few_trees, "epochs": 4}
        # BART is here for its interface only.
        files = few_trees if name == "bart" else toy_treebank
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("treesay.training.text2text._RATE", 0.1)
            patch.setattr("treesay.training.text2text._BATCH_POSITIONS", 500)
            treesay.train(files, path, **options)
        return path

    return tune


@pytest.fixture(scope="session")
def realizers(tuned):
    return cache(lambda name="gpt2", free=False: treesay.load(tuned(name), free=free))
