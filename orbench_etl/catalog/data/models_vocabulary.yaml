# What the words in a model's name mean. A word that is neither here nor in a model's own names blocks a match.

# Regular expressions, applied to the name in small letters before it is split into words.
spellings:
  '(?:^|(?<=/))arn:[^/]*/': ''
  '^[a-z]+://|/versions/\d+$': ''
  '\bllama[ -]?3[._][13][ -](?=nemotron[ -](?:nano|super|ultra))': 'llama-'
  '(?<![\w.])([\d.]+[bt])[ -]?act(?:ive|ivated)?\b': 'a\1'
  '\bact(?:ive|ivated):? ([\d.]+b)\b': 'a\1'
  '(?<![\w.])(\d{3}b|[\d.]+t)(?: ?/ ?|-)a?(\d\d?(?:\.\d)?b)\b': '\1-a\2'
  '(?<![\w.])a?([\d.]{1,2}b) ?/ ?(\d{3}b|[\d.]+t)\b': '\2-a\1'
  '(?<=[a-z]\d\.\d)(?=\d{2,3}b-?a\d)': '-'
  '(?<=\d{3}b)[ ,-]+moe\b': ''
  '(?<=\d[bt]) ?/ ?(?=a\d)': '-'
  '(?<=\d[bt])(?: total)?(?:,? dense)?(?: param(?:eter)?s)?\b': ''
  '(?<=gpt-)35(?=-turbo)': '3.5'
  '(?<=gpt.4).omni\b': 'o'
  '(?<=gpt.4)[ -]\(?vision\)?$': 'v'
  '\b(?:c4ai|ai21|ai2|01[ .-]?ai)(?![a-z0-9])/?': ''
  '(?<=\bkimi)[ -]?(?=\d)': ' k'
  '(?<=\bminimax)[ -]?(?=[1-9])': ' m'
  '(?<=\db)x(?=\d+e)': '-'
  '\bw/o\b': 'without'
  '\bw/': 'with '

synonyms:
  {ds: deepseek, experimental: exp, inst: instruct, ins: instruct, instructed: instruct, distilled: distill,
   think: thinking}

# The ways of saying that a model did not think. Such a name never means a model that has one of `thinking_words`.
no_thinking_patterns:
  - '(?:non|no|not|without\.?|wo|disabled?)[ _-]?(?:extended[ _-])?(?:think(?:ing)?|reason(?:ing|er)?)(?:[ _-]mode)?'
  - '(?:enable[ _-])?(?:think(?:ing)?|reasoning)(?:[ _-](?:mode|effort))?[ _:=(-]+(?:off|disabled|false|none|0(?![.\d]))\)?'
  - '[非不无]思考(?:模式)?'
thinking_words: [thinking, reasoning, reasoner]

# Settings that hold digits. The first list is reported as the claim's setting; the second is only passed over.
setting_patterns:
  - '(?:\d+|zero|one|two|three|five|few|multi)[ _-]?shots?'
  - '(?:pass|maj|avg|cons)@\d+'
  - '(?:temperature|temp|t|top[ _-]?p) ?= ?\d(?:\.\d+)?'
  - '(?:(?:ud|i1)-)?[it]?q\d(?:[_-](?:k|[01]|nl|x{0,2}[sml]))*'
  - '(?:(?:nv|mx)?(?:fp|bf|int|nf)(?:4|6|8|16|32)(?:a16)?|f(?:16|32)|w[248]a(?:4|8|16|fp8)|(?:[2-8]|16)[ -]?bits?)(?:[ _-](?:dynamic|static|block|kv|moe|mixed|e[45]m[23]|g?(?:32|64|128)g?))*'
  - 'exl[23]|\d(?:[._]\d+)?bpw|auto-?round|smoothquant|unsloth(?=-bnb)'
  - '(?<=:)online$'
  - '(?:with|without|no)[ -](?:a )?system[ -]prompt'
  - '\d{4,6} (?:thinking )?tokens'
plain_patterns:
  - '(?<=:)(?:nitro|floor|exacto|cheapest|fastest|preferred|beta)(?=:|$)'
  - '(?<=_)unknown$'
  - '(?<=b-)(?:4096|8192|32768|131072)$'
  - '(?<=[(\[])1m(?: context)?(?=[)\]])'
  - 'instruction[ -]tuned|pre-?release|web[ -]?app'

# Words that do not make another model, unless a model's own name has them. `<n>k` stands for 16K, 128k and so on.
#   kind         chat and stage words tell snapshots apart; mode words are reported as the setting
#   bare_for     outside brackets the word is a setting only for these families, or `beside` one of those words
#   in_brackets  false where brackets alone do not make it a setting
#   never_for    with these, the word names a model of its own
#   since        models released earlier had no such setting (GPT-2 Medium is a size)
#   hosted_only  only for open weights as a host serves them
settings:
  - {kind: chat, words: [instruct, it]}
  - {kind: chat, words: [chat], never_for: [gpt]}
  - {kind: stage, words: [preview, exp, beta], bare_for: [gemini, grok, gpt, kimi], in_brackets: false}
  - kind: mode
    words: [thinking, reasoning, reasoner]
    since: 2024-12-01
    bare_for: [claude, gpt, o, gemini, grok, deepseek, glm, kimi, gemma, muse, nemotron, minimax, mimo, qwen, inkling]
    beside: [mode, effort, extended, adaptive, high, xhigh, low, minimal, with]
    never_for: [command, phi, sonar, longcat, ernie, ministral, olmo, qwen max, qwen omni, qwen vl]
  - kind: mode
    words: [thinking, reasoning]
    bare_for: []
    beside: [non, "no", without, "off", extended]
    in_brackets: false
  - {kind: mode, words: [high, xhigh, low, minimal], since: 2023-01-01}
  - kind: mode
    words: [medium, med]
    since: 2024-09-01
    bare_for: [claude, gpt, o, gemini, grok, muse]
    beside: [reasoning, thinking, effort]
    never_for: [phi, granite, pixtral, codestral]
  - {kind: mode, words: [max, maximum], since: 2023-01-01, bare_for: [claude, deepseek], beside: [reasoning, effort, thinking]}
  - kind: mode
    words: [<n>k]
    bare_for: [claude, gpt, gemini, phi, xgen, doubao, ernie]
    beside: [thinking, reasoning, budget]
  - kind: mode
    words: [non, "no", none, with, without, "off", "on", mode, effort, budget, default, enabled, disabled, tokens, api,
            level, awq, gptq, gguf, ggml, mlx, bnb, qat, qad, dwq, hqq, aqlm, onnx,
            imatrix, quantized, unquantized]
  - kind: mode
    words: [extended, adaptive, standard, extra, context, tools, cot, greedy]
    bare_for: [claude, gpt, o, gemini, grok]
    beside: [with, without, "no", thinking, reasoning, high]
  - {kind: mode, words: [dynamic, auto, fc, prompt, fallback], bare_for: []}
  - {kind: plain, words: [hf, latest, version, ga, stable, free, maas, tput, batch, versatile, cloud, model, via]}
  - {kind: plain, words: [turbo, lite, reference, fast], hosted_only: true}
  - {kind: plain, words: [instant], bare_for: [llama], never_for: [gpt, claude, kimi, muse]}
  - {kind: plain, words: [moe], bare_for: [mixtral, glam, deepseek], never_for: [phi]}

# Companies and regions that serve other labs' models. They may stand before any model's name.
hosts:
  [accounts, ai, anyscale, apac, au, aws, azure, baseten, bedrock, cerebras, chutes, cloudflare, converse, dashscope,
   databricks, deepinfra, eu, fireworks, global, google, gov, groq, hf, huggingface, hyperbolic, ibm, jp, lambda, models, nebius,
   novita, nvidia, oci, ollama, openrouter, parasail, perplexity, replicate, sambanova, snowflake, together, us,
   vertex, watsonx]

# What a lab is also called, beyond the name in its models' rows.
lab_words:
  ai2: [allenai, allen institute for ai]
  amazon: [aws]
  ant-group: [inclusionai]
  bytedance: [doubao, bytedance seed]
  cohere: [coherelabs, cohereforai]
  google: [google deepmind, deepmind, google research]
  hugging-face: [bigscience, bigcode]
  inception-labs: [inception labs]
  lmsys: [large model systems organization]
  meta: [meta ai, facebook]
  microsoft: [microsoft research]
  mistral: [mistralai, open]
  moonshot: [moonshot ai, moonshotai]
  nous-research: [nousresearch]
  openai: [gpt]
  qwen: [alibaba cloud, tongyi]
  salesforce: [salesforce research]
  tencent: [hunyuan]
  thinking-machines: [thinking machines lab]
  tii: [technology innovation institute]
  xiaomi: [xiaomi corp]
  zai: [zhipu ai, zhipuai, thudm, bigmodel]

# A word that people leave out when the name has one of these, as in "Opus 4.5".
implied:
  amazon: [nova]
  claude: [opus, sonnet, haiku, fable, mythos]
  cohere: [command]
  davinci: [175b]
  deepseek: [r1]
  furious: [olmo]
  gpt: [astra, sol, luna, terra, 4o]
  kimi: [k2.5, k2.6, k2.7]
  llama: [maverick, scout, theta]
  llm: [deepseek]
  moe: [deepseek]
  snowflake: [arctic]
  tencent: [hy]

# A date stamp says enough without these, as in "GPT-3.5-1106".
dropped_when_dated: [turbo]

# Tiers that stand for one size, so that a name may leave out the size, or the tier.
size_tiers: [nano, mini, small, medium, large, ultra, lightning]

# Parameter counts of models that came in one size, which a name may give or leave out.
sizes:
  BLOOM-176B: 176b
  ChatGLM2-6B: 6b
  ChatGLM3-6B: 6b
  Chinchilla: 70b
  Codestral Mamba: 7b
  Cohere Command A: 111b
  Command R (Aug 2024): 32b 35b
  Command R+ (Aug 2024): 104b
  DBRX: 132b a36b
  DeepSeek-Coder-V2-Lite: 16b
  DeepSeek-R1: 671b 685b a37b
  DeepSeek-R1 (May 2025): 671b 685b a37b
  DeepSeek-V2.5 (Dec 2024): 236b
  DeepSeek-V2.5 (Sep 2024): 236b
  DeepSeek-V3: 671b 685b a37b
  DeepSeek-V3 (Mar 2025): 671b 685b a37b
  DeepSeek-V3.1: 671b a37b
  DeepSeek-V3.2: 671b 685b a37b
  DeepSeek-V4-Flash: 284b a13b
  DeepSeek-V4-Pro: 1.6t a49b
  Devstral 2: 123b
  Devstral Small (May 2025): 24b
  Falcon 2 11B: 11b
  GLM-4.5: 355b a32b
  GLM-4.5-Air: 106b a12b
  GLM-4.6: 355b a32b
  GLM-4.6V: 106b a12b
  GLM-4.7: 355b a32b
  GLM-4.7-Flash: 30b a3b
  GLM-5.1: 744b a40b
  GPT-J-6B: 6b
  GPT-NeoX-20B: 20b
  Gopher (280B): 280b
  Granite-4.0-H-Small: 32b a9b
  Grok-1: 314b
  INTELLECT-1: 10b
  Jamba 1.5-Large: 398b
  Kimi K2 (Jul 2025): 1t a32b
  Kimi K2 (Sep 2025): 1t a32b
  Kimi K2 Thinking: 1t a32b
  Kimi K2.5: 1t a32b
  Kimi K2.6: 1t a32b
  Llama 3.3 70B: 70b
  Llama 4 Maverick: 400b a17b
  Llama 4 Scout: 109b a17b
  Magistral Small (Jun 2025): 24b
  Megatron-Turing NLG 530B: 530b
  MiniMax-M2: 230b a10b
  MiniMax-M2.1: 230b a10b
  MiniMax-M2.5: 230b a10b
  MiniMax-M2.7: 230b a10b
  MiniMax-Text-01: 456b
  Mistral Large 2 (Jul 2024): 123b
  Mistral Large 2 (Nov 2024): 123b
  Mistral Large 3: 675b
  Mistral NeMo: 12b
  Mistral Saba: 24b
  Mistral Small 3: 24b
  Mistral Small 3.1: 24b
  Mistral Small 3.2: 24b
  Mistral Small 4: 119b
  Mistral Small v24.09: 22b
  Nemotron 3 Super: 120b a12b
  Phi-1.5: 1.3b
  Phi-2: 2.7b
  Phi-4: 14b
  Phi-4 Mini: 3.8b
  Phi-4-Reasoning: 14b
  Phi-4-Reasoning-plus: 14b
  Pixtral Large: 124b
  Snowflake Arctic: 480b
  Stable Beluga 2: 70b
  gpt-oss-120b: a5.1b
  gpt-oss-20b: a3.6b
  phi-3-small 7.4B: 7b
  phi-3.5-mini: 3.8b

# What a name says about its subject. A base model shares its chat model's row; the other words also block a match.
base_words: [base, pt, pretrained]
derivative_words:
  [abliterated, ablated, distill, dpo, finetune, finetuned, ft, grpo, helpful, jailbroken, kto, lora, merged, orpo, ppo,
   qlora, rlhf, sft, simpo, sppo, steered, steering, steerlm, tuned, uncensored, unlearned]
system_words: [system, guarded, guardrail, guardrails, safeguards, mitigations, scaffold]
# These make a system only after "+" or "with": alone they name a guard model.
guard_words: [guard, guardian, llamaguard, shield, shieldgemma, wildguard, classifier, classifiers, filter, moderation]
