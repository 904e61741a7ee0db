# Documents known before the first crawl, as sources of the kind `document`. None has been fetched live.
# Addresses and dates come from benchmark-almanac (brianlzhou), cardtrack (DouwMarx), labs (hammer), benchmark-radar
# (ktwu01) and llm-leaderboard (JonathanChavezTamales). Where only the model's release is known, no date is given.

- id: meta-muse-spark-methodology
  kind: document
  lab: meta
  url: https://ai.meta.com/static-resource/muse-spark-eval-methodology
  document_kind: other
  about: [Muse Spark]
  access: manual
  terms: &written-permission "The robots.txt of ai.meta.com bans Scrapy, and its notice forbids automated collection without written permission."
  document_hosts: &meta-hosts ["*.fbcdn.net", ai.meta.com, research.meta.ai, arxiv.org, github.com, huggingface.co]

- id: meta-muse-spark-1.2-post
  kind: document
  lab: meta
  url: https://research.meta.ai/blog/multimodal-intelligence-of-muse-spark-1-2
  document_kind: launch_post
  about: [Muse Spark 1.2]
  document_hosts: *meta-hosts

- id: meta-muse-wonder-card
  kind: document
  lab: meta
  url: https://research.meta.ai/static/muse-wonder-model-card
  document_kind: model_card
  about: [Muse Wonder]
  document_hosts: *meta-hosts

- id: meta-llama-2-card
  kind: document
  lab: meta
  url: https://huggingface.co/meta-llama/Llama-2-70b-hf
  document_kind: model_card
  published: 2023-07-18
  about: [Llama 2]
  document_hosts: *meta-hosts

- id: meta-llama-3.1-405b-post
  kind: document
  lab: meta
  url: https://ai.meta.com/blog/meta-llama-3-1/
  document_kind: launch_post
  published: 2024-07-23
  about: [Llama 3.1 405B]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-llama-3.2-11b-instruct-post
  kind: document
  lab: meta
  url: https://ai.meta.com/blog/llama-3-2-connect-2024-vision-edge-mobile-devices/
  document_kind: launch_post
  about: [Llama 3.2 11B Instruct]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-llama-4-post
  kind: document
  lab: meta
  url: https://ai.meta.com/blog/llama-4-multimodal-intelligence/
  document_kind: launch_post
  published: 2025-04-05
  about: [Llama 4]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-muse-spark-post
  kind: document
  lab: meta
  url: https://ai.meta.com/blog/introducing-muse-spark-msl/
  document_kind: launch_post
  published: 2026-04-08
  about: [Muse Spark]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-muse-spark-post-2
  kind: document
  lab: meta
  url: https://research.meta.ai/blog/introducing-muse-spark-msl
  document_kind: launch_post
  published: 2026-04-08
  about: [Muse Spark]
  document_hosts: *meta-hosts

- id: meta-muse-spark-system-card
  kind: document
  lab: meta
  url: https://ai.meta.com/static-resource/muse-spark-safety-and-preparedness-report/
  document_kind: system_card
  published: 2026-05-26
  about: [Muse Spark]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-muse-spark-contemplating-system-card
  kind: document
  lab: meta
  url: https://ai.meta.com/static-resource/muse-spark-contemplating-safety-and-preparedness-report/
  document_kind: system_card
  published: 2026-06-03
  about: [Muse Spark Contemplating]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-muse-spark-system-card-2
  kind: document
  lab: meta
  url: https://arxiv.org/abs/2606.12429v1
  document_kind: system_card
  published: 2026-06-12
  about: [Muse Spark]
  document_hosts: *meta-hosts

- id: meta-muse-image-post
  kind: document
  lab: meta
  url: https://ai.meta.com/blog/introducing-muse-image-muse-video-msl/
  document_kind: launch_post
  published: 2026-07-07
  about: [Muse Image, Muse Video]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.1-post
  kind: document
  lab: meta
  url: https://ai.meta.com/blog/introducing-muse-spark-meta-model-api/
  document_kind: launch_post
  published: 2026-07-09
  about: [Muse Spark 1.1]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.1-system-card
  kind: document
  lab: meta
  url: https://ai.meta.com/static-resource/muse-spark-1-1-evaluation-report
  document_kind: system_card
  published: 2026-07-09
  about: [Muse Spark 1.1]
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.1-post-2
  kind: document
  lab: meta
  url: https://research.meta.ai/blog/introducing-muse-spark-meta-model-api
  document_kind: launch_post
  published: 2026-07-09
  about: [Muse Spark 1.1]
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.2-post-2
  kind: document
  lab: meta
  url: https://research.meta.ai/blog/introducing-muse-code-and-muse-spark-1-2
  document_kind: launch_post
  published: 2026-08-05
  about: [Muse Spark 1.2]
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.2-methodology
  kind: document
  lab: meta
  url: https://research.meta.ai/static/muse-spark-1-2-methodology
  document_kind: other
  published: 2026-08-05
  about: [Muse Spark 1.2]
  document_hosts: *meta-hosts

- id: meta-muse-glimmer-card
  kind: document
  lab: meta
  url: https://huggingface.co/meta-models/Muse-Glimmer-30B
  document_kind: model_card
  published: 2026-08-10
  about: [Muse Glimmer, Muse Glimmer 30B]
  document_hosts: *meta-hosts

- id: meta-muse-glimmer-post
  kind: document
  lab: meta
  url: https://research.meta.ai/blog/introducing-muse-glimmer-open-agentic-model
  document_kind: launch_post
  published: 2026-08-10
  about: [Muse Glimmer]
  document_hosts: *meta-hosts

- id: meta-muse-glimmer-methodology
  kind: document
  lab: meta
  url: https://research.meta.ai/static/muse-glimmer-methodology
  document_kind: other
  published: 2026-08-10
  about: [Muse Glimmer]
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.2-methodology-2
  kind: document
  lab: meta
  url: https://research.meta.ai/static/muse-spark-1-2-multimodal-evaluation-methodology
  document_kind: other
  published: 2026-08-20
  about: [Muse Spark 1.2]
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.3-post
  kind: document
  lab: meta
  url: https://research.meta.ai/blog/introducing-muse-spark-1-3
  document_kind: launch_post
  published: 2026-09-02
  about: [Muse Spark 1.3]
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.3-methodology
  kind: document
  lab: meta
  url: https://research.meta.ai/static/muse-spark-1-3-multimodal-evaluation-methodology
  document_kind: other
  published: 2026-09-02
  about: [Muse Spark 1.3]
  document_hosts: *meta-hosts

- id: meta-muse-spark-1.3-system-card
  kind: document
  lab: meta
  url: https://research.meta.ai/static/muse-spark-1-3-evaluation-report
  document_kind: system_card
  published: 2026-10-23
  about: [Muse Spark 1.3]
  document_hosts: *meta-hosts

- id: ai2-flexolmo-post
  kind: document
  lab: ai2
  url: https://allenai.org/blog/flexolmo
  document_kind: launch_post
  about: [FlexOlmo]
  document_hosts: &ai2-hosts [allenai.org, arxiv.org, github.com, huggingface.co]

- id: ai2-olmo-3-7b-and-32b-post
  kind: document
  lab: ai2
  url: https://allenai.org/blog/olmo3
  document_kind: launch_post
  published: 2025-11-20
  about: [Olmo 3 (7B and 32B)]
  document_hosts: *ai2-hosts

- id: ai2-molmo-2-post
  kind: document
  lab: ai2
  url: https://allenai.org/blog/molmo2
  document_kind: launch_post
  about: [Molmo 2]
  document_hosts: *ai2-hosts

- id: ai2-olmo-hybrid-post
  kind: document
  lab: ai2
  url: https://allenai.org/blog/olmohybrid
  document_kind: launch_post
  about: [OLMo Hybrid]
  document_hosts: *ai2-hosts

- id: ai21-jamba-1.5-large-post
  kind: document
  lab: ai21
  url: https://www.ai21.com/blog/announcing-jamba-model-family
  document_kind: launch_post
  about: [Jamba 1.5 Large]
  document_hosts: &ai21-hosts [www.ai21.com, arxiv.org, github.com, huggingface.co]

- id: amazon-nova-card
  kind: document
  lab: amazon
  url: https://www.amazon.science/publications/the-amazon-nova-family-of-models-technical-report-and-model-card
  document_kind: model_card
  about: [Amazon Nova]
  document_hosts: &amazon-hosts [assets.amazon.science, aws.amazon.com, www.amazon.science, arxiv.org, github.com, huggingface.co]

- id: amazon-nova-premier-card
  kind: document
  lab: amazon
  url: https://www.amazon.science/publications/amazon-nova-premier-technical-report-and-model-card
  document_kind: model_card
  about: [Amazon Nova Premier]
  document_hosts: *amazon-hosts

- id: ant-group-ming-omni-post
  kind: document
  lab: ant-group
  url: https://inclusionai.github.io/blog/ming-omni/
  document_kind: launch_post
  about: [Ming-Omni]
  document_hosts: &ant-group-hosts [inclusionai.github.io, arxiv.org, github.com, huggingface.co]

- id: ant-group-ling-2.6-flash-card
  kind: document
  lab: ant-group
  url: https://huggingface.co/inclusionAI/Ling-2.6-flash
  document_kind: model_card
  published: 2026-04-28
  about: [Ling-2.6-flash]
  document_hosts: *ant-group-hosts

- id: ant-group-ling-2.6-1t-card
  kind: document
  lab: ant-group
  url: https://huggingface.co/inclusionAI/Ling-2.6-1T
  document_kind: model_card
  published: 2026-04-29
  about: [Ling-2.6-1T]
  document_hosts: *ant-group-hosts

- id: ant-group-ring-2.6-1t-card
  kind: document
  lab: ant-group
  url: https://huggingface.co/inclusionAI/Ring-2.6-1T
  document_kind: model_card
  published: 2026-05-14
  about: [Ring-2.6-1T]
  document_hosts: *ant-group-hosts

- id: ant-group-singguard-0.8b-card
  kind: document
  lab: ant-group
  url: https://huggingface.co/inclusionAI/SingGuard-2b
  document_kind: model_card
  published: 2026-05-29
  about: [SingGuard-0.8b, SingGuard-2b, SingGuard-4b, SingGuard-8b]
  document_hosts: *ant-group-hosts

- id: ant-group-singguard-nsfa-0.8b-card
  kind: document
  lab: ant-group
  url: https://huggingface.co/inclusionAI/SingGuard-NSFA-9B
  document_kind: model_card
  published: 2026-07-13
  about: [SingGuard-NSFA-0.8B, SingGuard-NSFA-2B, SingGuard-NSFA-4B, SingGuard-NSFA-9B]
  document_hosts: *ant-group-hosts

- id: ant-group-llada2.2-flash-card
  kind: document
  lab: ant-group
  url: https://huggingface.co/inclusionAI/LLaDA2.2-flash
  document_kind: model_card
  published: 2026-07-16
  about: [LLaDA2.2-flash]
  document_hosts: *ant-group-hosts

- id: ant-group-ling-3.0-flash-card
  kind: document
  lab: ant-group
  url: https://huggingface.co/inclusionAI/Ling-3.0-flash
  document_kind: model_card
  published: 2026-08-02
  about: [Ling-3.0-flash]
  document_hosts: *ant-group-hosts

- id: ant-group-ling-3.0-tiny-card
  kind: document
  lab: ant-group
  url: https://huggingface.co/inclusionAI/Ling-3.0-tiny
  document_kind: model_card
  published: 2026-08-10
  about: [Ling-3.0-tiny]
  document_hosts: *ant-group-hosts

- id: anthropic-claude-opus-5.5-system-card
  kind: document
  lab: anthropic
  url: https://www-cdn.anthropic.com/fc1b44717c85dc068bc6ba5024219938094694bd/Claude%20Opus%205.5%20System%20Card.pdf
  document_kind: system_card
  about: [Claude Opus 5.5]
  terms: &unchecked-terms "Benchmark Almanac leaves this lab's sites out, citing their terms or robots.txt. That was not checked here. Read the terms, and set `access: manual` if they forbid crawling."
  document_hosts: &anthropic-hosts [assets.anthropic.com, assets.claude.com, cdn.sanity.io, www-cdn.anthropic.com, www.anthropic.com, arxiv.org, github.com, huggingface.co]

- id: anthropic-claude-haiku-4.5-system-card
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/claude-haiku-4-5-system-card
  document_kind: system_card
  about: [Claude Haiku 4.5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-sonnet-4.5-system-card
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/claude-sonnet-4-5-system-card
  document_kind: system_card
  about: [Claude Sonnet 4.5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-2-card
  kind: document
  lab: anthropic
  url: https://www-cdn.anthropic.com/bd2a28d2535bfb0494cc8e2a3bf135d2e7523226/Model-Card-Claude-2.pdf
  document_kind: model_card
  published: 2023-07-11
  about: [Claude 2]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-2-card-2
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/claude-2-model-card
  document_kind: model_card
  published: 2023-07-11
  about: [Claude 2]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-3-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-3-family
  document_kind: launch_post
  published: 2024-03-04
  about: [Claude 3]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-3-haiku-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-3-haiku
  document_kind: launch_post
  published: 2024-03-13
  about: [Claude 3 Haiku]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-3.5-sonnet-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-3-5-sonnet
  document_kind: launch_post
  published: 2024-06-21
  about: [Claude 3.5 Sonnet]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-3.7-sonnet-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-3-7-sonnet
  document_kind: launch_post
  published: 2025-02-24
  about: [Claude 3.7 Sonnet]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-opus-4-and-sonnet-4-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-4
  document_kind: launch_post
  published: 2025-05-22
  about: [Claude Opus 4 and Sonnet 4]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-opus-4.1-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-opus-4-1
  document_kind: launch_post
  published: 2025-08-05
  about: [Claude Opus 4.1]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-sonnet-4.5-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-sonnet-4-5
  document_kind: launch_post
  published: 2025-09-29
  about: [Claude Sonnet 4.5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-haiku-4.5-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-haiku-4-5
  document_kind: launch_post
  published: 2025-10-15
  about: [Claude Haiku 4.5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-4.5-opus-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-opus-4-5
  document_kind: launch_post
  published: 2025-11-24
  about: [Claude 4.5 Opus]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-opus-4.6-system-card
  kind: document
  lab: anthropic
  url: https://www-cdn.anthropic.com/6a5fa276ac68b9aeb0c8b6af5fa36326e0e166dd/Claude%20Opus%204.6%20System%20Card.pdf
  document_kind: system_card
  published: 2026-02-05
  about: [Claude Opus 4.6]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-sonnet-4.6-system-card
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/claude-sonnet-4-6-system-card
  document_kind: system_card
  published: 2026-02-17
  about: [Claude Sonnet 4.6]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-mythos-preview-safety
  kind: document
  lab: anthropic
  url: https://www-cdn.anthropic.com/79c2d46d997783b9d2fb3241de43218158e5f25c.pdf
  document_kind: other
  published: 2026-04-07
  about: [Claude Mythos Preview]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-mythos-preview-system-card
  kind: document
  lab: anthropic
  url: https://www-cdn.anthropic.com/8b8380204f74670be75e81c820ca8dda846ab289.pdf
  document_kind: system_card
  published: 2026-04-07
  about: [Claude Mythos Preview]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-opus-4.7-system-card
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/claude-opus-4-7-system-card
  document_kind: system_card
  published: 2026-04-16
  about: [Claude Opus 4.7]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-opus-4.7-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-opus-4-7
  document_kind: launch_post
  published: 2026-04-16
  about: [Claude Opus 4.7]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-opus-4.8-system-card
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/claude-opus-4-8-system-card
  document_kind: system_card
  published: 2026-05-28
  about: [Claude Opus 4.8]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-fable-5-system-card
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/claude-fable-5-mythos-5-system-card
  document_kind: system_card
  published: 2026-06-09
  about: [Claude Fable 5, Claude Mythos 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-fable-5-and-mythos-5-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-fable-5-mythos-5
  document_kind: launch_post
  published: 2026-06-09
  about: [Claude Fable 5 and Mythos 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-fable-5-safety
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/fable-mythos-access
  document_kind: other
  published: 2026-06-12
  about: [Claude Fable 5, Claude Mythos 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-sonnet-5-system-card
  kind: document
  lab: anthropic
  url: https://assets.claude.com/283ef97c476cf442c91d9a37d5b214242a55bb92.pdf
  document_kind: system_card
  published: 2026-06-30
  about: [Claude Sonnet 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-sonnet-5-system-card-2
  kind: document
  lab: anthropic
  url: https://www-cdn.anthropic.com/9e6a1044980d8c4ed85669faf9c2a8342e2e9f1e/Claude%20Sonnet%205%20System%20Card.pdf
  document_kind: system_card
  published: 2026-06-30
  about: [Claude Sonnet 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-fable-5-safety-2
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/redeploying-fable-5
  document_kind: other
  published: 2026-06-30
  about: [Claude Fable 5, Claude Mythos 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-fable-5-safety-3
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/fable-safeguards-jailbreak-framework
  document_kind: other
  published: 2026-07-02
  about: [Claude Fable 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-opus-5-system-card
  kind: document
  lab: anthropic
  url: https://www-cdn.anthropic.com/c5fbac3f0b1280a933ebd26d3cb8bb9f5bdeaf48/Claude%20Opus%205%20System%20Card.pdf
  document_kind: system_card
  published: 2026-07-24
  about: [Claude Opus 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-opus-5-post
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/claude-opus-5
  document_kind: launch_post
  published: 2026-07-24
  about: [Claude Opus 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-claude-fable-5-safety-4
  kind: document
  lab: anthropic
  url: https://www.anthropic.com/news/improving-fable-5-s-biology-safeguards
  document_kind: other
  published: 2026-08-07
  about: [Claude Fable 5]
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: arcee-ai-trinity-large-thinking-post
  kind: document
  lab: arcee-ai
  url: https://www.arcee.ai/blog/trinity-large-thinking
  document_kind: launch_post
  about: [Trinity Large Thinking]
  document_hosts: &arcee-ai-hosts [www.arcee.ai, arxiv.org, github.com, huggingface.co]

- id: baidu-ernie-4.5-post
  kind: document
  lab: baidu
  url: https://ernie.baidu.com/blog/posts/ernie4.5/
  document_kind: launch_post
  about: [ERNIE 4.5]
  document_hosts: &baidu-hosts [ernie.baidu.com, arxiv.org, github.com, huggingface.co]

- id: bytedance-bagel-post
  kind: document
  lab: bytedance
  url: https://seed.bytedance.com/en/blog/seed-research-bagel-the-open-source-unified-multimodal-model-an-all-in-one-model
  document_kind: launch_post
  about: [BAGEL]
  document_hosts: &bytedance-hosts [lf3-static.bytednsdoc.com, seed.bytedance.com, arxiv.org, github.com, huggingface.co]

- id: bytedance-seed1.8-card
  kind: document
  lab: bytedance
  url: https://lf3-static.bytednsdoc.com/obj/eden-cn/lapzild-tss/ljhwZthlaukjlkulzlp/research/Seed-1.8-Modelcard.pdf
  document_kind: model_card
  about: [Seed1.8]
  document_hosts: *bytedance-hosts

- id: bytedance-seed1.8-post
  kind: document
  lab: bytedance
  url: https://seed.bytedance.com/en/blog/official-release-of-seed1-8-a-generalized-agentic-model
  document_kind: launch_post
  about: [Seed1.8]
  document_hosts: *bytedance-hosts

- id: bytedance-doubao-seed-2.0-post
  kind: document
  lab: bytedance
  url: https://seed.bytedance.com/en/blog/seed2-0-%E6%AD%A3%E5%BC%8F%E5%8F%91%E5%B8%83
  document_kind: launch_post
  about: [Doubao-Seed-2.0]
  document_hosts: *bytedance-hosts

- id: cohere-transcribe-post
  kind: document
  lab: cohere
  url: https://huggingface.co/blog/CohereLabs/cohere-transcribe-03-2026-release
  document_kind: launch_post
  about: [Cohere Transcribe]
  document_hosts: &cohere-hosts [cohere.com, docs.cohere.com, arxiv.org, github.com, huggingface.co]

- id: cursor-grok-4.5-card
  kind: document
  lab: cursor
  url: https://cursor.com/resources/grok-4-5-model-card.pdf
  document_kind: model_card
  published: 2026-07-14
  about: [Grok 4.5]
  document_hosts: &cursor-hosts [cursor.com, arxiv.org, github.com, huggingface.co]

- id: deepseek-v4-card
  kind: document
  lab: deepseek
  url: https://fe-static.deepseek.com/chat/transparency/deepseek-V4-model-card-EN.pdf
  document_kind: model_card
  about: [DeepSeek-V4]
  terms: *unchecked-terms
  document_hosts: &deepseek-hosts [api-docs.deepseek.com, fe-static.deepseek.com, www.deepseek.com, arxiv.org, github.com, huggingface.co]

- id: deepseek-v2.5-post
  kind: document
  lab: deepseek
  url: https://api-docs.deepseek.com/news/news0905
  document_kind: launch_post
  about: [DeepSeek-V2.5]
  terms: *unchecked-terms
  document_hosts: *deepseek-hosts

- id: deepseek-v3-report
  kind: document
  lab: deepseek
  url: https://arxiv.org/abs/2412.19437
  document_kind: technical_report
  published: 2024-12-27
  about: [DeepSeek-V3]
  document_hosts: *deepseek-hosts

- id: deepseek-r1-report
  kind: document
  lab: deepseek
  url: https://arxiv.org/abs/2501.12948
  document_kind: technical_report
  published: 2025-01-22
  about: [DeepSeek-R1]
  document_hosts: *deepseek-hosts

- id: deepseek-r1-0528-post
  kind: document
  lab: deepseek
  url: https://api-docs.deepseek.com/news/news250528
  document_kind: launch_post
  about: [DeepSeek-R1-0528]
  terms: *unchecked-terms
  document_hosts: *deepseek-hosts

- id: deepseek-v3.1-post
  kind: document
  lab: deepseek
  url: https://api-docs.deepseek.com/news/news250821
  document_kind: launch_post
  about: [DeepSeek-V3.1]
  terms: *unchecked-terms
  document_hosts: *deepseek-hosts

- id: deepseek-ocr-2-card
  kind: document
  lab: deepseek
  url: https://huggingface.co/deepseek-ai/DeepSeek-OCR-2
  document_kind: model_card
  published: 2026-01-27
  about: [DeepSeek-OCR-2]
  document_hosts: *deepseek-hosts

- id: deepseek-v4-flash-card
  kind: document
  lab: deepseek
  url: https://huggingface.co/deepseek-ai/DeepSeek-V4-Pro
  document_kind: model_card
  published: 2026-04-24
  about: [DeepSeek-V4-Flash, DeepSeek-V4-Flash-Base, DeepSeek-V4-Pro, DeepSeek-V4-Pro-Base]
  document_hosts: *deepseek-hosts

- id: deepseek-v4-report
  kind: document
  lab: deepseek
  url: https://arxiv.org/abs/2606.19348
  document_kind: technical_report
  published: 2026-06-25
  about: [DeepSeek-V4]
  document_hosts: *deepseek-hosts

- id: deepseek-v4-flash-0731-card
  kind: document
  lab: deepseek
  url: https://huggingface.co/deepseek-ai/DeepSeek-V4-Flash-0731
  document_kind: model_card
  published: 2026-07-31
  about: [DeepSeek-V4-Flash-0731]
  document_hosts: *deepseek-hosts

- id: deepseek-v4-pro-0813-card
  kind: document
  lab: deepseek
  url: https://huggingface.co/deepseek-ai/DeepSeek-V4-Pro-0813
  document_kind: model_card
  published: 2026-08-13
  about: [DeepSeek-V4-Pro-0813]
  document_hosts: *deepseek-hosts

- id: google-palm-2-report
  kind: document
  lab: google
  url: https://arxiv.org/abs/2305.10403v1
  document_kind: technical_report
  published: 2023-05-10
  about: [PaLM 2]
  document_hosts: &google-hosts [ai.google.dev, blog.google, deepmind.google, developers.googleblog.com, research.google, storage.googleapis.com, arxiv.org, github.com, huggingface.co]

- id: google-gemini-1.0-post
  kind: document
  lab: google
  url: https://blog.google/technology/ai/google-gemini-ai/
  document_kind: launch_post
  about: [Gemini 1.0]
  document_hosts: *google-hosts

- id: google-gemini-1.5-report
  kind: document
  lab: google
  url: https://arxiv.org/abs/2403.05530
  document_kind: technical_report
  published: 2024-03-08
  about: [Gemini 1.5]
  document_hosts: *google-hosts

- id: google-gemma-2-27b-post
  kind: document
  lab: google
  url: https://huggingface.co/blog/gemma2
  document_kind: launch_post
  about: [Gemma 2 27B]
  document_hosts: *google-hosts

- id: google-gemini-2.0-flash-lite-post
  kind: document
  lab: google
  url: https://developers.googleblog.com/en/gemini-2-family-expands
  document_kind: launch_post
  about: [Gemini 2.0 Flash-Lite]
  document_hosts: *google-hosts

- id: google-gemma-3-12b-post
  kind: document
  lab: google
  url: https://huggingface.co/blog/gemma3
  document_kind: launch_post
  about: [Gemma 3 12B]
  document_hosts: *google-hosts

- id: google-gemini-2.5-pro-post
  kind: document
  lab: google
  url: https://blog.google/technology/google-deepmind/gemini-model-thinking-updates-march-2025/
  document_kind: launch_post
  about: [Gemini 2.5 Pro]
  document_hosts: *google-hosts

- id: google-gemini-2.5-flash-post
  kind: document
  lab: google
  url: https://developers.googleblog.com/en/start-building-with-gemini-25-flash/
  document_kind: launch_post
  about: [Gemini 2.5 Flash]
  document_hosts: *google-hosts

- id: google-gemini-2.5-pro-preview-06-05-post
  kind: document
  lab: google
  url: https://blog.google/products/gemini/gemini-2-5-pro-latest-preview/
  document_kind: launch_post
  about: [Gemini 2.5 Pro Preview 06-05]
  document_hosts: *google-hosts

- id: google-gemini-2.5-pro-report
  kind: document
  lab: google
  url: https://storage.googleapis.com/deepmind-media/gemini/gemini_v2_5_report.pdf
  document_kind: technical_report
  published: 2025-06-17
  about: [Gemini 2.5 Pro]
  document_hosts: *google-hosts

- id: google-functiongemma-270m-card
  kind: document
  lab: google
  url: https://ai.google.dev/gemma/docs/functiongemma/model_card
  document_kind: model_card
  published: 2026-01-14
  about: [FunctionGemma 270M]
  document_hosts: *google-hosts

- id: google-lyria-3-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/lyria-3/
  document_kind: model_card
  published: 2026-02-18
  about: [Lyria 3]
  document_hosts: *google-hosts

- id: google-gemini-3.1-pro-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-3-1-pro/
  document_kind: model_card
  published: 2026-02-19
  about: [Gemini 3.1 Pro]
  document_hosts: *google-hosts

- id: google-gemini-3.1-pro-card-2
  kind: document
  lab: google
  url: https://storage.googleapis.com/deepmind-media/Model-Cards/Gemini-3-1-Pro-Model-Card.pdf
  document_kind: model_card
  published: 2026-02-19
  about: [Gemini 3.1 Pro]
  document_hosts: *google-hosts

- id: google-gemini-3.1-flash-image-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-3-1-flash-image/
  document_kind: model_card
  published: 2026-02-26
  about: [Gemini 3.1 Flash Image]
  document_hosts: *google-hosts

- id: google-gemini-3.1-flash-lite-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-3-1-flash-lite/
  document_kind: model_card
  published: 2026-03-03
  about: [Gemini 3.1 Flash-Lite]
  document_hosts: *google-hosts

- id: google-gemma-4-31b-card
  kind: document
  lab: google
  url: https://huggingface.co/google/gemma-4-31B-it
  document_kind: model_card
  published: 2026-03-11
  about: [Gemma 4 (31B)]
  document_hosts: *google-hosts

- id: google-gemma-4-12b-card
  kind: document
  lab: google
  url: https://ai.google.dev/gemma/docs/core/model_card_4
  document_kind: model_card
  published: 2026-04-02
  about: [Gemma 4 12B, Gemma 4 26B A4B, Gemma 4 31B, Gemma 4 E2B]
  document_hosts: *google-hosts

- id: google-gemma-4-post
  kind: document
  lab: google
  url: https://blog.google/innovation-and-ai/technology/developers-tools/gemma-4/
  document_kind: launch_post
  about: [Gemma 4]
  document_hosts: *google-hosts

- id: google-medgemma-1.5-post
  kind: document
  lab: google
  url: https://research.google/blog/next-generation-medical-image-interpretation-with-medgemma-15-and-medical-speech-to-text-with-medasr/
  document_kind: launch_post
  about: [MedGemma 1.5]
  document_hosts: *google-hosts

- id: google-veo-3.1-lite-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/veo-3-1-lite/
  document_kind: model_card
  published: 2026-04-08
  about: [Veo 3.1 Lite]
  document_hosts: *google-hosts

- id: google-gemini-3.1-flash-live-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-3-1-flash-audio/
  document_kind: model_card
  published: 2026-04-15
  about: [Gemini 3.1 Flash Live, Gemini 3.1 Flash TTS]
  document_hosts: *google-hosts

- id: google-gemini-robotics-er-1.6-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-robotics-er-1-6/
  document_kind: model_card
  published: 2026-04-20
  about: [Gemini Robotics-ER 1.6]
  document_hosts: *google-hosts

- id: google-gemini-omni-flash-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-omni-flash/
  document_kind: model_card
  published: 2026-05-19
  about: [Gemini Omni Flash]
  document_hosts: *google-hosts

- id: google-gemini-3.5-flash-card
  kind: document
  lab: google
  url: https://storage.googleapis.com/deepmind-media/Model-Cards/Gemini-3-5-Flash-Model-Card.pdf
  document_kind: model_card
  published: 2026-05-19
  about: [Gemini 3.5 Flash]
  document_hosts: *google-hosts

- id: google-gemini-3.5-live-translate-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-3-5-audio/
  document_kind: model_card
  published: 2026-06-09
  about: [Gemini 3.5 Live Translate]
  document_hosts: *google-hosts

- id: google-diffusiongemma-26b-a4b-card
  kind: document
  lab: google
  url: https://ai.google.dev/gemma/docs/diffusiongemma/model_card
  document_kind: model_card
  published: 2026-06-10
  about: [DiffusionGemma 26B A4B]
  document_hosts: *google-hosts

- id: google-gemini-3.1-flash-lite-image-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-3-1-flash-lite-image/
  document_kind: model_card
  published: 2026-06-30
  about: [Gemini 3.1 Flash-Lite Image]
  document_hosts: *google-hosts

- id: google-gemini-3.5-flash-lite-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-3-5-flash-lite/
  document_kind: model_card
  published: 2026-07-21
  about: [Gemini 3.5 Flash-Lite]
  document_hosts: *google-hosts

- id: google-gemini-3.6-flash-card
  kind: document
  lab: google
  url: https://storage.googleapis.com/deepmind-media/Model-Cards/Gemini-3-6-Flash-Model-Card.pdf
  document_kind: model_card
  published: 2026-07-21
  about: [Gemini 3.6 Flash]
  document_hosts: *google-hosts

- id: google-lyria-3.5-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/lyria-3-5/
  document_kind: model_card
  published: 2026-07-29
  about: [Lyria 3.5]
  document_hosts: *google-hosts

- id: google-gemini-robotics-er-2-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-robotics-er-2/
  document_kind: model_card
  published: 2026-07-30
  about: [Gemini Robotics-ER 2]
  document_hosts: *google-hosts

- id: google-gemini-robotics-on-device-2-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-robotics-on-device-2/
  document_kind: model_card
  published: 2026-07-30
  about: [Gemini Robotics On-Device 2]
  document_hosts: *google-hosts

- id: google-gemini-3.7-flash-card
  kind: document
  lab: google
  url: https://deepmind.google/models/model-cards/gemini-3-7-flash/
  document_kind: model_card
  published: 2026-08-13
  about: [Gemini 3.7 Flash]
  document_hosts: *google-hosts

- id: ibm-granite-4.0-tiny-preview-post
  kind: document
  lab: ibm
  url: https://www.ibm.com/new/announcements/ibm-granite-4-0-tiny-preview-sneak-peek
  document_kind: launch_post
  about: [IBM Granite 4.0 Tiny Preview]
  document_hosts: &ibm-hosts [research.ibm.com, www.ibm.com, arxiv.org, github.com, huggingface.co]

- id: ibm-granite-4.1-post
  kind: document
  lab: ibm
  url: https://huggingface.co/blog/ibm-granite/granite-4-1
  document_kind: launch_post
  about: [Granite 4.1]
  document_hosts: *ibm-hosts

- id: ibm-granite-4.1-post-2
  kind: document
  lab: ibm
  url: https://research.ibm.com/blog/granite-4-1-ai-foundation-models
  document_kind: launch_post
  about: [Granite 4.1]
  document_hosts: *ibm-hosts

- id: lg-ai-research-exaone-1.0-post
  kind: document
  lab: lg-ai-research
  url: https://www.lgresearch.ai/news/view?seq=190
  document_kind: launch_post
  about: [EXAONE 1.0]
  document_hosts: &lg-ai-research-hosts [www.lgresearch.ai, arxiv.org, github.com, huggingface.co]

- id: lg-ai-research-exaone-2.0-post
  kind: document
  lab: lg-ai-research
  url: https://www.lgresearch.ai/news/view?seq=336
  document_kind: launch_post
  about: [EXAONE 2.0]
  document_hosts: *lg-ai-research-hosts

- id: mbzuai-k2-v2-llm360-report
  kind: document
  lab: mbzuai
  url: https://www.llm360.ai/reports/K2_V2_report.pdf
  document_kind: technical_report
  about: [K2-V2 (LLM360)]
  document_hosts: &mbzuai-hosts [mbzuai.ac.ae, www.llm360.ai, arxiv.org, github.com, huggingface.co]

- id: mbzuai-jais-2-post
  kind: document
  lab: mbzuai
  url: https://mbzuai.ac.ae/news/inception-cerebras-and-mbzuai-release-jais-2-the-next-generation-of-the-worlds-leading-arabic-open-weight-llm/
  document_kind: launch_post
  about: [JAIS 2]
  document_hosts: *mbzuai-hosts

- id: mbzuai-k2-think-v2-post
  kind: document
  lab: mbzuai
  url: https://mbzuai.ac.ae/news/k2-think-v2-a-fully-sovereign-reasoning-model/
  document_kind: launch_post
  about: [K2 Think V2]
  document_hosts: *mbzuai-hosts

- id: microsoft-phi-3.5-mini-instruct-post
  kind: document
  lab: microsoft
  url: https://techcommunity.microsoft.com/blog/azure-ai-services-blog/discover-the-new-multi-lingual-high-quality-phi-3-5-slms/4225280
  document_kind: launch_post
  about: [Phi-3.5-mini-instruct]
  document_hosts: &microsoft-hosts [azure.microsoft.com, microsoft.ai, techcommunity.microsoft.com, www.microsoft.com, arxiv.org, github.com, huggingface.co]

- id: microsoft-phi-4-post
  kind: document
  lab: microsoft
  url: https://techcommunity.microsoft.com/blog/aiplatformblog/introducing-phi-4-microsoft%E2%80%99s-newest-small-language-model-specializing-in-comple/4357090
  document_kind: launch_post
  about: [Phi 4]
  document_hosts: *microsoft-hosts

- id: microsoft-phi-4-mini-post
  kind: document
  lab: microsoft
  url: https://azure.microsoft.com/en-us/blog/empowering-innovation-the-next-generation-of-the-phi-family/
  document_kind: launch_post
  about: [Phi 4 Mini]
  document_hosts: *microsoft-hosts

- id: microsoft-phi-4-mini-reasoning-post
  kind: document
  lab: microsoft
  url: https://azure.microsoft.com/en-us/blog/one-year-of-phi-small-language-models-making-big-leaps-in-ai/
  document_kind: launch_post
  about: [Phi 4 Mini Reasoning]
  document_hosts: *microsoft-hosts

- id: microsoft-mai-foundation-models-post
  kind: document
  lab: microsoft
  url: https://microsoft.ai/news/today-were-announcing-3-new-world-class-mai-models-available-in-foundry/
  document_kind: launch_post
  about: [MAI Foundation Models]
  access: manual
  terms: &blocks "The site answers crawlers with HTTP 403."
  document_hosts: *microsoft-hosts

- id: minimax-abab-6-6.5-post
  kind: document
  lab: minimax
  url: https://www.minimax.io/news/abab65-series
  document_kind: launch_post
  about: ["ABAB 6 / 6.5"]
  render: true
  document_hosts: &minimax-hosts [platform.minimax.io, www.minimax.io, arxiv.org, github.com, huggingface.co]

- id: minimax-music-series-post
  kind: document
  lab: minimax
  url: https://www.minimax.io/news/Music-01
  document_kind: launch_post
  about: [MiniMax Music Series]
  render: true
  document_hosts: *minimax-hosts

- id: minimax-image-01-post
  kind: document
  lab: minimax
  url: https://www.minimax.io/news/image-01
  document_kind: launch_post
  about: [Image-01]
  render: true
  document_hosts: *minimax-hosts

- id: minimax-speech-series-post
  kind: document
  lab: minimax
  url: https://www.minimax.io/news/minimax-speech-02
  document_kind: launch_post
  about: [MiniMax Speech Series]
  render: true
  document_hosts: *minimax-hosts

- id: minimax-m2-post
  kind: document
  lab: minimax
  url: https://www.minimax.io/news/minimax-m2
  document_kind: launch_post
  about: [MiniMax-M2]
  render: true
  document_hosts: *minimax-hosts

- id: minimax-m2.1-post
  kind: document
  lab: minimax
  url: https://www.minimax.io/news/minimax-m21
  document_kind: launch_post
  about: [MiniMax-M2.1]
  render: true
  document_hosts: *minimax-hosts

- id: minimax-m2.5-post
  kind: document
  lab: minimax
  url: https://www.minimax.io/news/minimax-m25
  document_kind: launch_post
  about: [MiniMax-M2.5]
  render: true
  document_hosts: *minimax-hosts

- id: minimax-m2.7-post
  kind: document
  lab: minimax
  url: https://www.minimax.io/news/minimax-m27-en
  document_kind: launch_post
  about: [MiniMax-M2.7]
  render: true
  document_hosts: *minimax-hosts

- id: mistral-7b-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/announcing-mistral-7b
  document_kind: launch_post
  published: 2023-09-27
  about: [Mistral 7B]
  document_hosts: &mistral-hosts [docs.mistral.ai, mistral.ai, arxiv.org, github.com, huggingface.co]

- id: mistral-codestral-22b-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/codestral/
  document_kind: launch_post
  about: [Codestral-22B]
  document_hosts: *mistral-hosts

- id: mistral-nemo-instruct-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/mistral-nemo/
  document_kind: launch_post
  about: [Mistral NeMo Instruct]
  document_hosts: *mistral-hosts

- id: mistral-large-2-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/mistral-large-2407/
  document_kind: launch_post
  published: 2024-07-24
  about: [Mistral Large 2]
  document_hosts: *mistral-hosts

- id: mistral-pixtral-12b-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/pixtral-12b/
  document_kind: launch_post
  about: [Pixtral-12B]
  document_hosts: *mistral-hosts

- id: mistral-small-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/september-24-release/
  document_kind: launch_post
  about: [Mistral Small]
  document_hosts: *mistral-hosts

- id: mistral-ministral-8b-instruct-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/ministraux/
  document_kind: launch_post
  about: [Ministral 8B Instruct]
  document_hosts: *mistral-hosts

- id: mistral-pixtral-large-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/pixtral-large/
  document_kind: launch_post
  about: [Pixtral Large]
  document_hosts: *mistral-hosts

- id: mistral-small-3-24b-base-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/mistral-small-3
  document_kind: launch_post
  about: [Mistral Small 3 24B Base]
  document_hosts: *mistral-hosts

- id: mistral-small-3.1-24b-base-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/mistral-small-3-1
  document_kind: launch_post
  about: [Mistral Small 3.1 24B Base]
  document_hosts: *mistral-hosts

- id: mistral-medium-3-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/mistral-medium-3
  document_kind: launch_post
  published: 2025-05-07
  about: [Mistral Medium 3]
  document_hosts: *mistral-hosts

- id: mistral-magistral-medium-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/magistral
  document_kind: launch_post
  about: [Magistral Medium]
  document_hosts: *mistral-hosts

- id: mistral-devstral-medium-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/devstral-2507
  document_kind: launch_post
  about: [Devstral Medium]
  document_hosts: *mistral-hosts

- id: mistral-large-3-675b-card
  kind: document
  lab: mistral
  url: https://huggingface.co/mistralai/Mistral-Large-3-675B-Instruct-2512
  document_kind: model_card
  published: 2025-11-28
  about: [Mistral Large 3 (675B)]
  document_hosts: *mistral-hosts

- id: mistral-voxtral-mini-transcribe-2-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/voxtral-mini-transcribe-26-02
  document_kind: model_card
  published: 2026-02-04
  about: [Voxtral Mini Transcribe 2]
  document_hosts: *mistral-hosts

- id: mistral-voxtral-mini-transcribe-realtime-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/voxtral-mini-transcribe-realtime-26-02
  document_kind: model_card
  published: 2026-02-04
  about: [Voxtral Mini Transcribe Realtime]
  document_hosts: *mistral-hosts

- id: mistral-moderation-2-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/mistral-moderation-26-03
  document_kind: model_card
  published: 2026-03-01
  about: [Mistral Moderation 2]
  document_hosts: *mistral-hosts

- id: mistral-leanstral-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/leanstral-26-03
  document_kind: model_card
  published: 2026-03-16
  about: [Leanstral]
  document_hosts: *mistral-hosts

- id: mistral-small-4-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/mistral-small-4/
  document_kind: launch_post
  published: 2026-03-16
  about: [Mistral Small 4]
  document_hosts: *mistral-hosts

- id: mistral-voxtral-mini-tts-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/voxtral-tts-26-03
  document_kind: model_card
  published: 2026-03-23
  about: [Voxtral Mini TTS, Voxtral TTS]
  document_hosts: *mistral-hosts

- id: mistral-medium-3.5-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/model-cards/mistral-medium-3-5-26-04
  document_kind: model_card
  published: 2026-04-28
  about: [Mistral Medium 3.5]
  document_hosts: *mistral-hosts

- id: mistral-medium-3.5-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/vibe-remote-agents-mistral-medium-3-5
  document_kind: launch_post
  about: [Mistral Medium 3.5]
  document_hosts: *mistral-hosts

- id: mistral-ocr-4.0-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/ocr-4-0
  document_kind: model_card
  published: 2026-06-23
  about: [Mistral OCR 4.0]
  document_hosts: *mistral-hosts

- id: mistral-leanstral-1.5-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/leanstral-1-5
  document_kind: model_card
  published: 2026-06-30
  about: [Leanstral 1.5]
  document_hosts: *mistral-hosts

- id: mistral-robostral-navigate-post
  kind: document
  lab: mistral
  url: https://mistral.ai/news/robostral-navigate/
  document_kind: launch_post
  published: 2026-07-08
  about: [Robostral Navigate]
  document_hosts: *mistral-hosts

- id: mistral-ocr-4.1-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/ocr-4-1
  document_kind: model_card
  published: 2026-07-16
  about: [Mistral OCR 4.1]
  document_hosts: *mistral-hosts

- id: mistral-shieldstral-1.0-card
  kind: document
  lab: mistral
  url: https://docs.mistral.ai/models/shieldstral-1-0
  document_kind: model_card
  published: 2026-08-04
  about: [Shieldstral 1.0]
  document_hosts: *mistral-hosts

- id: moonshot-kimi-k2.5-card
  kind: document
  lab: moonshot
  url: https://huggingface.co/moonshotai/Kimi-K2.5
  document_kind: model_card
  published: 2026-01-27
  about: [Kimi K2.5]
  document_hosts: &moonshot-hosts [platform.kimi.com, www.kimi.ai, www.kimi.com, arxiv.org, github.com, huggingface.co]

- id: moonshot-kimi-k2.6-card
  kind: document
  lab: moonshot
  url: https://huggingface.co/moonshotai/Kimi-K2.6
  document_kind: model_card
  published: 2026-04-20
  about: [Kimi K2.6]
  document_hosts: *moonshot-hosts

- id: moonshot-kimi-k2.6-post
  kind: document
  lab: moonshot
  url: https://www.kimi.com/blog/kimi-k2-6
  document_kind: launch_post
  about: [Kimi K2.6]
  terms: *unchecked-terms
  document_hosts: *moonshot-hosts

- id: moonshot-kimi-k2.7-code-card
  kind: document
  lab: moonshot
  url: https://huggingface.co/moonshotai/Kimi-K2.7-Code
  document_kind: model_card
  published: 2026-06-12
  about: [Kimi K2.7-Code]
  document_hosts: *moonshot-hosts

- id: moonshot-kimi-k3-card
  kind: document
  lab: moonshot
  url: https://huggingface.co/moonshotai/Kimi-K3
  document_kind: model_card
  published: 2026-07-27
  about: [Kimi K3]
  document_hosts: *moonshot-hosts

- id: nii-llm-jp-3-172b-post
  kind: document
  lab: nii
  url: https://www.nii.ac.jp/en/news/release/2024/1224.html
  document_kind: launch_post
  about: [LLM-jp-3 (172B)]
  document_hosts: &nii-hosts [www.nii.ac.jp, arxiv.org, github.com, huggingface.co]

- id: nvidia-c-radiov4-h-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/C-RADIOv4-H
  document_kind: model_card
  published: 2026-01-27
  about: [C-RADIOv4-H, C-RADIOv4-SO400M]
  document_hosts: &nvidia-hosts [blogs.nvidia.com, d1qx31qr3h6wln.cloudfront.net, developer.nvidia.com, research.nvidia.com, arxiv.org, github.com, huggingface.co]

- id: nvidia-nemotron-3-super-120b-a12-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/NVIDIA-Nemotron-3-Super-120B-A12B-BF16
  document_kind: model_card
  published: 2026-03-11
  about: [NVIDIA Nemotron 3 Super 120B-A12B]
  document_hosts: *nvidia-hosts

- id: nvidia-cosmos-h-surgical-simulator-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Cosmos-H-Surgical-Simulator
  document_kind: model_card
  published: 2026-03-15
  about: [Cosmos-H-Surgical-Simulator]
  document_hosts: *nvidia-hosts

- id: nvidia-gr00t-h-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/GR00T-H
  document_kind: model_card
  published: 2026-03-15
  about: [GR00T-H]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-3-nano-4b-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/NVIDIA-Nemotron-3-Nano-4B-BF16
  document_kind: model_card
  published: 2026-03-16
  about: [NVIDIA Nemotron 3 Nano 4B]
  document_hosts: *nvidia-hosts

- id: nvidia-alpamayo-1.5-10b-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Alpamayo-1.5-10B
  document_kind: model_card
  published: 2026-03-19
  about: [Alpamayo-1.5-10B]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-cascade-2-30b-a3b-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Nemotron-Cascade-2-30B-A3B
  document_kind: model_card
  published: 2026-03-19
  about: [Nemotron-Cascade-2-30B-A3B]
  document_hosts: *nvidia-hosts

- id: nvidia-af-next-captioner-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/audio-flamingo-next-hf
  document_kind: model_card
  published: 2026-04-13
  about: [AF-Next-Captioner, AF-Next-Instruct, AF-Next-Think]
  document_hosts: *nvidia-hosts

- id: nvidia-lyra-2.0-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Lyra-2.0
  document_kind: model_card
  published: 2026-04-14
  about: [Lyra 2.0]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-ocr-v2-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/nemotron-ocr-v2
  document_kind: model_card
  published: 2026-04-15
  about: [Nemotron OCR v2]
  document_hosts: *nvidia-hosts

- id: nvidia-isaac-gr00t-n1.7-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/GR00T-N1.7-3B
  document_kind: model_card
  published: 2026-04-17
  about: [NVIDIA Isaac GR00T N1.7]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-3-nano-omni-30b-a3b-rea-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Nemotron-3-Nano-Omni-30B-A3B-Reasoning-BF16
  document_kind: model_card
  published: 2026-04-28
  about: [Nemotron 3 Nano Omni 30B-A3B Reasoning]
  document_hosts: *nvidia-hosts

- id: nvidia-locateanything-3b-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/LocateAnything-3B
  document_kind: model_card
  published: 2026-05-26
  about: [LocateAnything-3B]
  document_hosts: *nvidia-hosts

- id: nvidia-gr00t-h-n1.7-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/GR00T-H-N1.7
  document_kind: model_card
  published: 2026-05-30
  about: [GR00T-H-N1.7]
  document_hosts: *nvidia-hosts

- id: nvidia-cosmos3-nano-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Cosmos3-Super
  document_kind: model_card
  published: 2026-05-31
  about: [Cosmos3-Nano, Cosmos3-Nano-Policy-DROID, Cosmos3-Super, Cosmos3-Super-Image2Video]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-3.5-content-safety-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Nemotron-3.5-Content-Safety
  document_kind: model_card
  published: 2026-06-02
  about: [Nemotron 3.5 Content Safety]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-3-ultra-550b-a55-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/NVIDIA-Nemotron-3-Ultra-550B-A55B-BF16
  document_kind: model_card
  published: 2026-06-04
  about: [NVIDIA Nemotron 3 Ultra 550B-A55B]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-3.5-asr-streaming-0.6b-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/nemotron-3.5-asr-streaming-0.6b
  document_kind: model_card
  published: 2026-06-04
  about: [Nemotron 3.5 ASR Streaming 0.6B]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-labs-audex-2b-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Nemotron-Labs-Audex-30B-A3B
  document_kind: model_card
  published: 2026-06-08
  about: [Nemotron-Labs-Audex-2B, Nemotron-Labs-Audex-30B-A3B]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-labs-3-puzzle-75-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/NVIDIA-Nemotron-Labs-3-Puzzle-75B-A9B-BF16
  document_kind: model_card
  published: 2026-07-06
  about: [NVIDIA Nemotron Labs 3 Puzzle 75B-A9B]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-3-embed-1b-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Nemotron-3-Embed-8B-BF16
  document_kind: model_card
  published: 2026-07-16
  about: [Nemotron-3-Embed-1B, Nemotron-3-Embed-8B]
  document_hosts: *nvidia-hosts

- id: nvidia-cosmos3-edge-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Cosmos3-Edge
  document_kind: model_card
  published: 2026-07-20
  about: [Cosmos3-Edge, Cosmos3-Edge-Policy-DROID, Cosmos3-Super-Image2Video-4Step, Cosmos3-Super-Text2Image-4Step]
  document_hosts: *nvidia-hosts

- id: nvidia-cosmos-h-dreams-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Cosmos-H-Dreams
  document_kind: model_card
  published: 2026-07-23
  about: [Cosmos-H-Dreams]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-parse-2.0-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/NVIDIA-Nemotron-Parse-2.0
  document_kind: model_card
  published: 2026-08-03
  about: [NVIDIA Nemotron Parse 2.0]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotronlabs-voicechat-11-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/NVIDIA-NemotronLabs-VoiceChat-11B
  document_kind: model_card
  published: 2026-08-03
  about: [NVIDIA NemotronLabs VoiceChat 11B]
  document_hosts: *nvidia-hosts

- id: nvidia-alpamayo-2-super-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/Alpamayo2-Super
  document_kind: model_card
  published: 2026-08-04
  about: [Alpamayo 2 Super]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-3.5-lightning-30-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/NVIDIA-Nemotron-3.5-Lightning-30B-A3B-BF16
  document_kind: model_card
  published: 2026-08-11
  about: [NVIDIA Nemotron 3.5 Lightning 30B A3B]
  document_hosts: *nvidia-hosts

- id: nvidia-context-matched-distillation-cmd-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/cmd
  document_kind: model_card
  published: 2026-08-13
  about: [Context-Matched Distillation (CMD)]
  document_hosts: *nvidia-hosts

- id: nvidia-nemotron-labs-teacher-cha-card
  kind: document
  lab: nvidia
  url: https://huggingface.co/nvidia/NVIDIA-Nemotron-Labs-Teacher-General-Reasoning
  document_kind: model_card
  published: 2026-08-14
  about: [NVIDIA-Nemotron-Labs-Teacher-Chat, NVIDIA-Nemotron-Labs-Teacher-Competition-Coding, NVIDIA-Nemotron-Labs-Teacher-General-Reasoning, NVIDIA-Nemotron-Labs-Teacher-Instruction-Following]
  document_hosts: *nvidia-hosts

- id: openai-gpt-6-astra-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-6-astra
  document_kind: system_card
  about: [GPT-6 Astra]
  terms: *unchecked-terms
  document_hosts: &openai-hosts [cdn.openai.com, deploymentsafety.openai.com, openai.com, arxiv.org, github.com, huggingface.co]

- id: openai-gpt-1-post
  kind: document
  lab: openai
  url: https://openai.com/index/language-unsupervised/
  document_kind: launch_post
  published: 2018-06-11
  about: [GPT-1]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-2-post
  kind: document
  lab: openai
  url: https://openai.com/index/better-language-models/
  document_kind: launch_post
  published: 2019-02-14
  about: [GPT-2]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-dall-e-post
  kind: document
  lab: openai
  url: https://openai.com/index/dall-e/
  document_kind: launch_post
  published: 2021-01-05
  about: [DALL-E]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-4-report
  kind: document
  lab: openai
  url: https://cdn.openai.com/papers/gpt-4.pdf
  document_kind: technical_report
  published: 2023-03-14
  about: [GPT-4]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-sora-post
  kind: document
  lab: openai
  url: https://openai.com/index/video-generation-models-as-world-simulators/
  document_kind: launch_post
  published: 2024-02-15
  about: [Sora]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-4o-post
  kind: document
  lab: openai
  url: https://openai.com/index/hello-gpt-4o/
  document_kind: launch_post
  published: 2024-05-13
  about: [GPT-4o]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-4o-mini-post
  kind: document
  lab: openai
  url: https://openai.com/index/gpt-4o-mini-advancing-cost-efficient-intelligence/
  document_kind: launch_post
  published: 2024-07-18
  about: [GPT-4o mini]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-o1-post
  kind: document
  lab: openai
  url: https://openai.com/index/learning-to-reason-with-llms/
  document_kind: launch_post
  published: 2024-09-12
  about: [o1]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-o1-mini-post
  kind: document
  lab: openai
  url: https://openai.com/index/openai-o1-mini-advancing-cost-efficient-reasoning/
  document_kind: launch_post
  published: 2024-09-12
  about: [o1-mini]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-o1-pro-post
  kind: document
  lab: openai
  url: https://openai.com/index/introducing-chatgpt-pro/
  document_kind: launch_post
  published: 2024-12-05
  about: [o1-pro]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-o3-mini-post
  kind: document
  lab: openai
  url: https://openai.com/index/openai-o3-mini/
  document_kind: launch_post
  published: 2025-01-31
  about: [o3-mini]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-4.5-post
  kind: document
  lab: openai
  url: https://openai.com/index/introducing-gpt-4-5/
  document_kind: launch_post
  published: 2025-02-27
  about: [GPT-4.5]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-4.1-post
  kind: document
  lab: openai
  url: https://openai.com/index/gpt-4-1/
  document_kind: launch_post
  published: 2025-04-14
  about: [GPT-4.1]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-o3-and-o4-mini-system-card
  kind: document
  lab: openai
  url: https://openai.com/index/o3-o4-mini-system-card/
  document_kind: system_card
  published: 2025-04-16
  about: [o3 and o4-mini]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-oss-120b-card
  kind: document
  lab: openai
  url: https://openai.com/index/gpt-oss-model-card/
  document_kind: model_card
  about: [GPT OSS 120B]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5-system-card
  kind: document
  lab: openai
  url: https://openai.com/index/gpt-5-system-card/
  document_kind: system_card
  published: 2025-08-07
  about: [GPT-5]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5-post
  kind: document
  lab: openai
  url: https://openai.com/index/gpt-5/
  document_kind: launch_post
  about: [GPT-5]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5-post-2
  kind: document
  lab: openai
  url: https://openai.com/index/introducing-gpt-5/
  document_kind: launch_post
  about: [GPT-5]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5-codex-post
  kind: document
  lab: openai
  url: https://openai.com/index/introducing-upgrades-to-codex/
  document_kind: launch_post
  about: [GPT-5 Codex]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.2-system-card
  kind: document
  lab: openai
  url: https://cdn.openai.com/pdf/3a4153c8-c748-4b71-8e31-aecbde944f8d/oai_5_2_system-card.pdf
  document_kind: system_card
  published: 2025-12-11
  about: [GPT-5.2]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.3-codex-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-3-codex/gpt-5-3-codex.pdf
  document_kind: system_card
  published: 2026-02-05
  about: [GPT-5.3-Codex]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.3-instant-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-3-instant/gpt-5-3-instant.pdf
  document_kind: system_card
  published: 2026-03-03
  about: [GPT-5.3 Instant]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.4-thinking-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-4-thinking/gpt-5-4-thinking.pdf
  document_kind: system_card
  published: 2026-03-05
  about: [GPT-5.4 Thinking, GPT-5.4 mini]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.4-post
  kind: document
  lab: openai
  url: https://openai.com/index/introducing-gpt-5-4/
  document_kind: launch_post
  about: [GPT-5.4]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-chatgpt-images-2.0-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/chatgpt-images-2-0/chatgpt-images-2-0.pdf
  document_kind: system_card
  published: 2026-04-21
  about: [ChatGPT Images 2.0, ChatGPT Images 2.0 Thinking]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.5-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-5
  document_kind: system_card
  about: [GPT-5.5]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.5-system-card-2
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-5/gpt-5-5.pdf
  document_kind: system_card
  published: 2026-04-23
  about: [GPT-5.5, GPT-5.5 Pro]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.5-post
  kind: document
  lab: openai
  url: https://openai.com/index/introducing-gpt-5-5/
  document_kind: launch_post
  about: [GPT-5.5]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.5-instant-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-5-instant/gpt-5-5-instant.pdf
  document_kind: system_card
  published: 2026-05-05
  about: [GPT-5.5 Instant]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-rosalind-5.5-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-rosalind-5-5/gpt-rosalind-5-5.pdf
  document_kind: system_card
  published: 2026-06-03
  about: [GPT-Rosalind-5.5]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.6-sol-preview-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-6-preview/gpt-5-6-preview.pdf
  document_kind: system_card
  published: 2026-06-26
  about: [GPT-5.6 Sol (Preview)]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-live-1-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-live/gpt-live.pdf
  document_kind: system_card
  published: 2026-07-08
  about: [GPT-Live-1, GPT-Live-1 mini]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.6-luna-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-6/gpt-5-6.pdf
  document_kind: system_card
  published: 2026-07-09
  about: [GPT-5.6 Luna, GPT-5.6 Sol, GPT-5.6 Terra]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-5.6-luna-august-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-5-6-august-update/gpt-5-6-august-update.pdf
  document_kind: system_card
  published: 2026-08-06
  about: [GPT-5.6 Luna (August), GPT-5.6 Sol (August)]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-gpt-6-luna-system-card
  kind: document
  lab: openai
  url: https://deploymentsafety.openai.com/gpt-6-luna-october-28-2026-addendum/gpt-6-luna-october-28-2026-addendum.pdf
  document_kind: system_card
  published: 2026-10-29
  about: [GPT-6 Luna]
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: pfn-plamo-13b-post
  kind: document
  lab: pfn
  url: https://tech.preferred.jp/en/blog/llm-plamo/
  document_kind: launch_post
  about: [PLaMo-13B]
  document_hosts: &pfn-hosts [tech.preferred.jp, arxiv.org, github.com, huggingface.co]

- id: poolside-laguna-m.1-post
  kind: document
  lab: poolside
  url: https://poolside.ai/blog/laguna-a-deeper-dive
  document_kind: launch_post
  published: 2026-04-28
  about: [Laguna M.1, Laguna XS.2]
  document_hosts: &poolside-hosts [poolside.ai, arxiv.org, github.com, huggingface.co]

- id: poolside-laguna-xs-2.1-card
  kind: document
  lab: poolside
  url: https://huggingface.co/poolside/Laguna-XS-2.1
  document_kind: model_card
  published: 2026-06-20
  about: [Laguna XS 2.1]
  document_hosts: *poolside-hosts

- id: poolside-laguna-s-2.1-card
  kind: document
  lab: poolside
  url: https://huggingface.co/poolside/Laguna-S-2.1
  document_kind: model_card
  published: 2026-07-13
  about: [Laguna S 2.1]
  document_hosts: *poolside-hosts

- id: qwen-qwen1.5-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen1.5/
  document_kind: launch_post
  published: 2024-02-04
  about: [Qwen1.5]
  document_hosts: &qwen-hosts [docs.qwencloud.com, qwen.ai, qwenlm.github.io, arxiv.org, github.com, huggingface.co]

- id: qwen-qwen2-72b-instruct-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen2/
  document_kind: launch_post
  published: 2024-06-07
  about: [Qwen2 72B Instruct]
  document_hosts: *qwen-hosts

- id: qwen-qwen2-vl-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen2-vl/
  document_kind: launch_post
  published: 2024-08-29
  about: [Qwen2-VL]
  document_hosts: *qwen-hosts

- id: qwen-qwen2.5-coder-report
  kind: document
  lab: qwen
  url: https://arxiv.org/abs/2409.12186
  document_kind: technical_report
  published: 2024-09-18
  about: [Qwen2.5-Coder]
  document_hosts: *qwen-hosts

- id: qwen-qwen2.5-coder-32b-instruct-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen2.5-coder/
  document_kind: launch_post
  published: 2024-09-19
  about: [Qwen2.5-Coder 32B Instruct]
  document_hosts: *qwen-hosts

- id: qwen-qwen2.5-14b-instruct-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen2.5-llm/
  document_kind: launch_post
  published: 2024-09-19
  about: [Qwen2.5 14B Instruct]
  document_hosts: *qwen-hosts

- id: qwen-qwen2.5-32b-instruct-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen2.5/
  document_kind: launch_post
  published: 2024-09-19
  about: [Qwen2.5 32B Instruct]
  document_hosts: *qwen-hosts

- id: qwen-qwq-32b-preview-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwq-32b-preview/
  document_kind: launch_post
  published: 2024-11-28
  about: [QwQ-32B-Preview]
  document_hosts: *qwen-hosts

- id: qwen-qvq-72b-preview-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qvq-72b-preview/
  document_kind: launch_post
  published: 2024-12-25
  about: [QvQ-72B-Preview]
  document_hosts: *qwen-hosts

- id: qwen-qwen2.5-vl-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen2.5-vl/
  document_kind: launch_post
  published: 2025-01-26
  about: [Qwen2.5-VL]
  document_hosts: *qwen-hosts

- id: qwen-qwq-32b-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwq-32b/
  document_kind: launch_post
  published: 2025-03-06
  about: [QwQ-32B]
  document_hosts: *qwen-hosts

- id: qwen-qwen2.5-omni-7b-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen2.5-omni/
  document_kind: launch_post
  published: 2025-03-27
  about: [Qwen2.5-Omni-7B]
  document_hosts: *qwen-hosts

- id: qwen-qwen3-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen3/
  document_kind: launch_post
  published: 2025-04-29
  about: [Qwen3]
  document_hosts: *qwen-hosts

- id: qwen-qwen3-report
  kind: document
  lab: qwen
  url: https://arxiv.org/abs/2505.09388
  document_kind: technical_report
  published: 2025-05-14
  about: [Qwen3]
  document_hosts: *qwen-hosts

- id: qwen-qwen3guard-post
  kind: document
  lab: qwen
  url: https://qwenlm.github.io/blog/qwen3guard/
  document_kind: launch_post
  published: 2025-09-23
  about: [Qwen3Guard]
  document_hosts: *qwen-hosts

- id: qwen-qwen3-asr-0.6b-card
  kind: document
  lab: qwen
  url: https://huggingface.co/Qwen/Qwen3-ASR-1.7B
  document_kind: model_card
  published: 2026-01-28
  about: [Qwen3-ASR-0.6B, Qwen3-ASR-1.7B, Qwen3-ForcedAligner-0.6B]
  document_hosts: *qwen-hosts

- id: qwen-qwen3.5-397b-a17b-card
  kind: document
  lab: qwen
  url: https://huggingface.co/Qwen/Qwen3.5-397B-A17B
  document_kind: model_card
  published: 2026-02-16
  about: [Qwen3.5-397B-A17B, Qwen3.5-Plus]
  document_hosts: *qwen-hosts

- id: qwen-qwen3.6-35b-a3b-card
  kind: document
  lab: qwen
  url: https://huggingface.co/Qwen/Qwen3.6-35B-A3B
  document_kind: model_card
  published: 2026-04-15
  about: [Qwen3.6-35B-A3B]
  document_hosts: *qwen-hosts

- id: qwen-qwen3.6-27b-card
  kind: document
  lab: qwen
  url: https://huggingface.co/Qwen/Qwen3.6-27B
  document_kind: model_card
  published: 2026-04-21
  about: [Qwen3.6-27B]
  document_hosts: *qwen-hosts

- id: qwen-agentworld-35b-a3b-card
  kind: document
  lab: qwen
  url: https://huggingface.co/Qwen/Qwen-AgentWorld-35B-A3B
  document_kind: model_card
  published: 2026-06-23
  about: [Qwen-AgentWorld-35B-A3B]
  document_hosts: *qwen-hosts

- id: qwen-qwen3.8-27b-card
  kind: document
  lab: qwen
  url: https://huggingface.co/Qwen/Qwen3.8-27B
  document_kind: model_card
  published: 2026-08-05
  about: [Qwen3.8-27B]
  document_hosts: *qwen-hosts

- id: qwen-qwen3.8-2.4t-a95b-card
  kind: document
  lab: qwen
  url: https://huggingface.co/Qwen/Qwen3.8-2.4T-A95B
  document_kind: model_card
  published: 2026-08-08
  about: [Qwen3.8-2.4T-A95B, Qwen3.8-Max]
  document_hosts: *qwen-hosts

- id: sarvam-105b-post
  kind: document
  lab: sarvam
  url: https://www.sarvam.ai/blogs/sarvam-30b-105b
  document_kind: launch_post
  about: [Sarvam-105B]
  document_hosts: &sarvam-hosts [www.sarvam.ai, arxiv.org, github.com, huggingface.co]

- id: sb-intuitions-sarashina2-post
  kind: document
  lab: sb-intuitions
  url: https://www.sbintuitions.co.jp/blog/entry/2024/08/21/144254
  document_kind: launch_post
  about: [Sarashina2]
  document_hosts: &sb-intuitions-hosts [www.sbintuitions.co.jp, arxiv.org, github.com, huggingface.co]

- id: sensetime-sensenova-5.5-post
  kind: document
  lab: sensetime
  url: https://www.sensetime.com/en/news-detail/51168278?categoryId=1072
  document_kind: launch_post
  about: [SenseNova 5.5]
  document_hosts: &sensetime-hosts [www.sensetime.com, arxiv.org, github.com, huggingface.co]

- id: shanghai-ai-lab-internvl-2.0-post
  kind: document
  lab: shanghai-ai-lab
  url: https://internvl.github.io/blog/2024-07-02-InternVL-2.0/
  document_kind: launch_post
  about: [InternVL 2.0]
  document_hosts: &shanghai-ai-lab-hosts [internvl.github.io, arxiv.org, github.com, huggingface.co]

- id: skt-a.x-k1-post
  kind: document
  lab: skt
  url: https://news.sktelecom.com/en/2533
  document_kind: launch_post
  about: [A.X K1]
  document_hosts: &skt-hosts [news.sktelecom.com, arxiv.org, github.com, huggingface.co]

- id: stepfun-step3-vl-10b-card
  kind: document
  lab: stepfun
  url: https://huggingface.co/stepfun-ai/Step3-VL-10B
  document_kind: model_card
  published: 2026-01-13
  about: [Step3-VL-10B]
  document_hosts: &stepfun-hosts [platform.stepfun.ai, arxiv.org, github.com, huggingface.co]

- id: stepfun-step-audio-r1.1-card
  kind: document
  lab: stepfun
  url: https://huggingface.co/stepfun-ai/Step-Audio-R1.1
  document_kind: model_card
  published: 2026-01-14
  about: [Step-Audio-R1.1]
  document_hosts: *stepfun-hosts

- id: stepfun-step-3.5-flash-card
  kind: document
  lab: stepfun
  url: https://huggingface.co/stepfun-ai/Step-3.5-Flash
  document_kind: model_card
  published: 2026-02-01
  about: [Step-3.5-Flash]
  document_hosts: *stepfun-hosts

- id: stepfun-step-3.7-flash-card
  kind: document
  lab: stepfun
  url: https://huggingface.co/stepfun-ai/Step-3.7-Flash
  document_kind: model_card
  published: 2026-05-23
  about: [Step-3.7-Flash]
  document_hosts: *stepfun-hosts

- id: tencent-hunyuan-llm-post
  kind: document
  lab: tencent
  url: https://www.tencent.com/en-us/articles/2201685.html
  document_kind: launch_post
  about: [Hunyuan-LLM]
  document_hosts: &tencent-hosts [hunyuan.tencent.com, www.tencent.com, arxiv.org, github.com, huggingface.co]

- id: tencent-hy-omniweaving-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/HY-OmniWeaving
  document_kind: model_card
  published: 2026-04-03
  about: [HY-OmniWeaving]
  document_hosts: *tencent-hosts

- id: tencent-hy-embodied-0.5-mot-2b-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/HY-Embodied-0.5
  document_kind: model_card
  published: 2026-04-09
  about: [HY-Embodied-0.5 MoT-2B, HY-Embodied-0.5 MoT-32B]
  document_hosts: *tencent-hosts

- id: tencent-hy-pano-2.0-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/HY-World-2.0
  document_kind: model_card
  published: 2026-04-16
  about: [HY-Pano 2.0, HY-World 2.0, WorldMirror 2.0, WorldStereo 2.0]
  document_hosts: *tencent-hosts

- id: tencent-hy3-preview-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/Hy3-preview
  document_kind: model_card
  published: 2026-04-23
  about: [Hy3 preview, Hy3 preview Base]
  document_hosts: *tencent-hosts

- id: tencent-hy-mt2-1.8b-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/Hy-MT2-30B-A3B
  document_kind: model_card
  published: 2026-05-21
  about: [Hy-MT2-1.8B, Hy-MT2-30B-A3B, Hy-MT2-7B]
  document_hosts: *tencent-hosts

- id: tencent-hy3-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/Hy3
  document_kind: model_card
  published: 2026-07-06
  about: [Hy3]
  document_hosts: *tencent-hosts

- id: tencent-hy-embodied-rxbrain-1.0-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/Hy-Embodied-RxBrain-1.0
  document_kind: model_card
  published: 2026-07-14
  about: [Hy-Embodied-RxBrain-1.0]
  document_hosts: *tencent-hosts

- id: tencent-hy-embodied-vlm-1.0-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/Hy-Embodied-VLM-1.0
  document_kind: model_card
  published: 2026-07-15
  about: [Hy-Embodied-VLM-1.0]
  document_hosts: *tencent-hosts

- id: tencent-ui-mate-27b-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/UI-Mate-27B
  document_kind: model_card
  published: 2026-08-14
  about: [UI-Mate-27B, UI-Mate-9B, UI-Mate-democua-27B]
  document_hosts: *tencent-hosts

- id: tencent-evie-preview-4.5b-card
  kind: document
  lab: tencent
  url: https://huggingface.co/tencent/EVIE-Preview-4.5B
  document_kind: model_card
  published: 2026-08-17
  about: [EVIE-Preview-4.5B]
  document_hosts: *tencent-hosts

- id: thinking-machines-tml-interaction-small-post
  kind: document
  lab: thinking-machines
  url: https://thinkingmachines.ai/blog/interaction-models/
  document_kind: launch_post
  published: 2026-05-11
  about: [TML-Interaction-Small]
  document_hosts: &thinking-machines-hosts [thinkingmachines.ai, arxiv.org, github.com, huggingface.co]

- id: thinking-machines-inkling-card
  kind: document
  lab: thinking-machines
  url: https://thinkingmachines.ai/model-card/inkling/
  document_kind: model_card
  published: 2026-07-15
  about: [Inkling]
  document_hosts: *thinking-machines-hosts

- id: thinking-machines-inkling-small-card
  kind: document
  lab: thinking-machines
  url: https://thinkingmachines.ai/model-card/inkling-small/
  document_kind: model_card
  published: 2026-07-30
  about: [Inkling-Small]
  document_hosts: *thinking-machines-hosts

- id: thinking-machines-inkling-safety
  kind: document
  lab: thinking-machines
  url: https://thinkingmachines.ai/blog/a-safe-path-to-open-weights/
  document_kind: other
  published: 2026-07-31
  about: [Inkling, Inkling-Small]
  document_hosts: *thinking-machines-hosts

- id: tii-falcon-3-post
  kind: document
  lab: tii
  url: https://huggingface.co/blog/falcon3
  document_kind: launch_post
  about: [Falcon 3]
  document_hosts: &tii-hosts [arxiv.org, github.com, huggingface.co]

- id: upstage-solar-pro-2-post
  kind: document
  lab: upstage
  url: https://www.upstage.ai/blog/en/solar-pro-2-launch
  document_kind: launch_post
  about: [Solar Pro 2]
  document_hosts: &upstage-hosts [www.upstage.ai, arxiv.org, github.com, huggingface.co]

- id: upstage-solar-pro-3-post
  kind: document
  lab: upstage
  url: https://www.upstage.ai/blog/en/solar-pro-3-0127
  document_kind: launch_post
  about: [Solar Pro 3]
  document_hosts: *upstage-hosts

- id: xai-grok-4.7-card
  kind: document
  lab: xai
  url: https://media.x.ai/v1/website/4p7card-5eccc980.pdf
  document_kind: model_card
  about: [Grok 4.7]
  document_hosts: &xai-hosts [data.x.ai, docs.x.ai, media.x.ai, x.ai, arxiv.org, github.com, huggingface.co]

- id: xai-grok-1.5-post
  kind: document
  lab: xai
  url: https://x.ai/blog/grok-1.5
  document_kind: launch_post
  about: [Grok-1.5]
  access: manual
  terms: *blocks
  document_hosts: *xai-hosts

- id: xai-grok-1.5v-post
  kind: document
  lab: xai
  url: https://x.ai/blog/grok-1.5v
  document_kind: launch_post
  about: [Grok-1.5V]
  access: manual
  terms: *blocks
  document_hosts: *xai-hosts

- id: xai-grok-2-mini-post
  kind: document
  lab: xai
  url: https://x.ai/blog/grok-2
  document_kind: launch_post
  about: [Grok-2 mini]
  access: manual
  terms: *blocks
  document_hosts: *xai-hosts

- id: xai-grok-3-post
  kind: document
  lab: xai
  url: https://x.ai/news/grok-3
  document_kind: launch_post
  about: [Grok-3]
  access: manual
  terms: *blocks
  document_hosts: *xai-hosts

- id: xai-grok-4-post
  kind: document
  lab: xai
  url: https://x.ai/news/grok-4
  document_kind: launch_post
  published: 2025-07-09
  about: [Grok 4]
  access: manual
  terms: *blocks
  document_hosts: *xai-hosts

- id: xai-grok-4-card
  kind: document
  lab: xai
  url: https://data.x.ai/2025-08-20-grok-4-model-card.pdf
  document_kind: model_card
  published: 2025-08-20
  about: [Grok 4]
  document_hosts: *xai-hosts

- id: xai-grok-code-fast-1-card
  kind: document
  lab: xai
  url: https://data.x.ai/2025-08-26-grok-code-fast-1-model-card.pdf
  document_kind: model_card
  published: 2025-08-26
  about: [Grok Code Fast 1]
  document_hosts: *xai-hosts

- id: xai-grok-4-fast-card
  kind: document
  lab: xai
  url: https://data.x.ai/2025-09-19-grok-4-fast-model-card.pdf
  document_kind: model_card
  published: 2025-09-19
  about: [Grok 4 Fast]
  document_hosts: *xai-hosts

- id: xai-grok-4.20-card
  kind: document
  lab: xai
  url: https://data.x.ai/2026-04-07-grok-4-20-model-card.pdf
  document_kind: model_card
  published: 2026-04-07
  about: [Grok 4.20]
  document_hosts: *xai-hosts

- id: xai-grok-4.5-post
  kind: document
  lab: xai
  url: https://x.ai/news/grok-4-5
  document_kind: launch_post
  published: 2026-07-08
  about: [Grok 4.5]
  access: manual
  terms: *blocks
  document_hosts: *xai-hosts

- id: xai-grok-4.5-card
  kind: document
  lab: xai
  url: https://media.x.ai/v1/website/4p5-5184fdf9.pdf
  document_kind: model_card
  published: 2026-07-14
  about: [Grok 4.5]
  document_hosts: *xai-hosts

- id: xai-grok-4.6-card
  kind: document
  lab: xai
  url: https://media.x.ai/v1/website/card-4p6-4cd2dc57.pdf
  document_kind: model_card
  published: 2026-08-12
  about: [Grok 4.6]
  document_hosts: *xai-hosts

- id: xiaomi-mimo-v2.5-asr-card
  kind: document
  lab: xiaomi
  url: https://huggingface.co/XiaomiMiMo/MiMo-V2.5-ASR
  document_kind: model_card
  published: 2026-04-23
  about: [MiMo-V2.5-ASR]
  document_hosts: &xiaomi-hosts [mimo.mi.com, arxiv.org, github.com, huggingface.co]

- id: xiaomi-mimo-v2.5-card
  kind: document
  lab: xiaomi
  url: https://huggingface.co/XiaomiMiMo/MiMo-V2.5
  document_kind: model_card
  published: 2026-04-27
  about: [MiMo-V2.5, MiMo-V2.5-Base]
  document_hosts: *xiaomi-hosts

- id: xiaomi-mimo-v2.5-pro-card
  kind: document
  lab: xiaomi
  url: https://huggingface.co/XiaomiMiMo/MiMo-V2.5-Pro
  document_kind: model_card
  published: 2026-04-27
  about: [MiMo-V2.5-Pro, MiMo-V2.5-Pro-Base]
  document_hosts: *xiaomi-hosts

- id: zai-glm-4.5-air-post
  kind: document
  lab: zai
  url: https://z.ai/blog/glm-4.5
  document_kind: launch_post
  about: [GLM-4.5-Air]
  document_hosts: &zai-hosts [docs.z.ai, z.ai, arxiv.org, github.com, huggingface.co]

- id: zai-glm-5-report
  kind: document
  lab: zai
  url: https://huggingface.co/papers/2602.15763
  document_kind: technical_report
  published: 2026-02-11
  about: [GLM-5]
  document_hosts: *zai-hosts

- id: zai-glm-5-card
  kind: document
  lab: zai
  url: https://huggingface.co/zai-org/GLM-5
  document_kind: model_card
  published: 2026-02-11
  about: [GLM-5]
  document_hosts: *zai-hosts

- id: zai-glm-5.1-card
  kind: document
  lab: zai
  url: https://huggingface.co/zai-org/GLM-5.1
  document_kind: model_card
  published: 2026-04-03
  about: [GLM-5.1]
  document_hosts: *zai-hosts

- id: zai-glm-5.1-post
  kind: document
  lab: zai
  url: https://z.ai/blog/glm-5.1
  document_kind: launch_post
  about: [GLM-5.1]
  document_hosts: *zai-hosts

- id: zai-glm-5.2-card
  kind: document
  lab: zai
  url: https://huggingface.co/zai-org/GLM-5.2
  document_kind: model_card
  published: 2026-06-16
  about: [GLM-5.2]
  document_hosts: *zai-hosts
