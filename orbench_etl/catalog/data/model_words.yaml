# Words by which the extractor tells a model's name from other text. They need not be complete: a name is also known
# by its shape (Nova-3, 70B), by the models beside it and by the document's title. Case does not matter.

# A word that starts a model's name.
families: >-
  Alpaca Apertus Apriel Arctic Aya Baichuan Bard ChatGLM ChatGPT Claude Codestral Codex Command DBRX DeepSeek Devstral
  Doubao ERNIE EuroLLM EXAONE Falcon Gemini Gemma GLM GPT Granite Grok Guanaco Hermes Hunyuan InternLM InternVL Jamba
  Kimi LFM Ling LLaDA Llama LLaVA LongCat Magistral MiMo MiniCPM MiniMax Ministral Mistral Mixtral MPT Muse Nemotron
  Nova o1 o3 o4 OLMo OLMoE PaLM Pangu Phi Pixtral Pythia QVQ Qwen QwQ Reka Ring Seed SmolLM Solar Step Tulu Vicuna
  WizardLM Yi Zephyr

# A word that names a line within a family. With a version it names a model even without the family: Opus 4.6.
lines: Fable Haiku Maverick Mythos Opus Scout Sonnet Spark

# A word that only completes a name.
tiers: >-
  Air Base Beta Chat Coder Distill Exp Experimental Flash GA hf Instruct IT Large Latest Lite Max Medium Micro Mini Nano
  Next Omni Plus Preview Pro PT Small Super Think Thinking Tiny Turbo Ultra VL XL

# A maker's name, which may stand over its models as the header of a group.
makers: Alibaba Amazon Anthropic Cohere DeepMind Google IBM Meta Microsoft Moonshot NVIDIA OpenAI xAI Zhipu
