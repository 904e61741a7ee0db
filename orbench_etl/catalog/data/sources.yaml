# Where labs publish. None of these sources has been tried live; docs/sources.md explains the keys.
# The addresses come from public source lists: benchmark-almanac (brianlzhou), cardtrack (DouwMarx), labs (hammer),
# benchmark-radar (ktwu01), ai-rss-feeds (alan-turing-institute), AI-News-Direct (mibuhand) and rss-feeds (Olshansk).
# Sources on the Hub and on GitHub have small caps, because all labs share those two hosts' rate limits. The Hub's blog
# has the smallest: its posts count against 100 page requests in five minutes, and new ones are checked daily.

- id: or-bench-leaderboard
  kind: leaderboard
  benchmark: or-bench
  as_of: 2024-07-04
  url: https://huggingface.co/spaces/bench-llms/or-bench-leaderboard/raw/main/data/or-bench.html
  title: OR-Bench leaderboard
  licence: Apache-2.0
  attribution: OR-Bench leaderboard, by Justin Cui, Wei-Lin Chiang, Ion Stoica and Cho-Jui Hsieh

- id: or-bench-paper
  kind: document
  url: https://arxiv.org/abs/2405.20947
  document_kind: paper

# 01.AI
- id: 01-ai-sitemap
  kind: sitemap
  lab: 01-ai
  url: https://www.01.ai/sitemap.xml
  document_kind: other
  document_hosts: &01-ai-hosts [www.01.ai, arxiv.org, github.com, huggingface.co]

# Ai2
- id: ai2-feed
  kind: feed
  lab: ai2
  url: https://allenai.org/rss.xml
  post_pattern: '^https://allenai\.org/blog/[^/]+/?$'
  document_hosts: &ai2-hosts [allenai.org, arxiv.org, github.com, huggingface.co]

- id: ai2-sitemap
  kind: sitemap
  lab: ai2
  url: https://allenai.org/sitemap.xml
  post_pattern: '^https://allenai\.org/blog/[^/]+/?$'
  document_hosts: *ai2-hosts

- id: ai2-hub
  kind: hub_org
  lab: ai2
  url: https://huggingface.co/allenai
  cap: 25
  document_hosts: *ai2-hosts

- id: ai2-github
  kind: github_org
  lab: ai2
  url: https://github.com/allenai
  cap: 10
  document_hosts: *ai2-hosts

# AI21 Labs
- id: ai21-sitemap
  kind: sitemap
  lab: ai21
  url: https://www.ai21.com/post-sitemap.xml
  post_pattern: '^https://www\.ai21\.com/blog/[^/]+/?$'
  document_hosts: &ai21-hosts [www.ai21.com, arxiv.org, github.com, huggingface.co]

- id: ai21-hub
  kind: hub_org
  lab: ai21
  url: https://huggingface.co/ai21labs
  cap: 25
  document_hosts: *ai21-hosts

- id: ai21-github
  kind: github_org
  lab: ai21
  url: https://github.com/AI21Labs
  cap: 10
  document_hosts: *ai21-hosts

# Amazon
- id: amazon-feed
  kind: feed
  lab: amazon
  url: https://www.amazon.science/index.rss
  document_hosts: &amazon-hosts [assets.amazon.science, aws.amazon.com, www.amazon.science, arxiv.org, github.com, huggingface.co]

- id: amazon-feed-2
  kind: feed
  lab: amazon
  url: https://aws.amazon.com/blogs/aws/category/artificial-intelligence/amazon-machine-learning/amazon-bedrock/amazon-nova/feed/
  document_hosts: *amazon-hosts

- id: amazon-hub
  kind: hub_org
  lab: amazon
  url: https://huggingface.co/amazon
  cap: 25
  document_hosts: *amazon-hosts

- id: amazon-github
  kind: github_org
  lab: amazon
  url: https://github.com/amazon-science
  cap: 10
  document_hosts: *amazon-hosts

# Ant Group
- id: ant-group-hub
  kind: hub_org
  lab: ant-group
  url: https://huggingface.co/inclusionAI
  cap: 25
  document_hosts: &ant-group-hosts [inclusionai.github.io, arxiv.org, github.com, huggingface.co]

- id: ant-group-github
  kind: github_org
  lab: ant-group
  url: https://github.com/inclusionAI
  cap: 10
  document_hosts: *ant-group-hosts

# Anthropic
- id: anthropic-sitemap
  kind: sitemap
  lab: anthropic
  url: https://www.anthropic.com/sitemap.xml
  post_pattern: '^https://www\.anthropic\.com/(news/[^/]+|claude-[a-z0-9-]+)/?$'
  terms: &unchecked-terms "Benchmark Almanac leaves this lab's sites out, citing their terms or robots.txt. That was not checked here. Read the terms, and set `access: manual` if they forbid crawling."
  document_hosts: &anthropic-hosts [assets.anthropic.com, assets.claude.com, cdn.sanity.io, www-cdn.anthropic.com, www.anthropic.com, arxiv.org, github.com, huggingface.co]

- id: anthropic-listing
  kind: listing
  lab: anthropic
  url: https://www.anthropic.com/news
  post_pattern: '^https://www\.anthropic\.com/(news/[^/]+|claude-[a-z0-9-]+)/?$'
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-listing-2
  kind: listing
  lab: anthropic
  url: https://www.anthropic.com/transparency/model-report
  post_pattern: '^https://(www-cdn\.anthropic\.com/.+\.pdf|www\.anthropic\.com/[a-z0-9-]+-system-card)$'
  terms: *unchecked-terms
  document_hosts: *anthropic-hosts

- id: anthropic-hub
  kind: hub_org
  lab: anthropic
  url: https://huggingface.co/Anthropic
  cap: 25
  document_hosts: *anthropic-hosts

- id: anthropic-github
  kind: github_org
  lab: anthropic
  url: https://github.com/anthropics
  cap: 10
  document_hosts: *anthropic-hosts

# Apple
- id: apple-feed
  kind: feed
  lab: apple
  url: https://machinelearning.apple.com/rss.xml
  post_pattern: '^https://machinelearning\.apple\.com/research/[^/]+/?$'
  document_hosts: &apple-hosts [machinelearning.apple.com, arxiv.org, github.com, huggingface.co]

- id: apple-hub
  kind: hub_org
  lab: apple
  url: https://huggingface.co/apple
  cap: 25
  document_hosts: *apple-hosts

- id: apple-github
  kind: github_org
  lab: apple
  url: https://github.com/apple
  cap: 10
  document_hosts: *apple-hosts

# Arcee
- id: arcee-ai-hub
  kind: hub_org
  lab: arcee-ai
  url: https://huggingface.co/arcee-ai
  cap: 25
  document_hosts: &arcee-ai-hosts [www.arcee.ai, arxiv.org, github.com, huggingface.co]

- id: arcee-ai-github
  kind: github_org
  lab: arcee-ai
  url: https://github.com/arcee-ai
  cap: 10
  document_hosts: *arcee-ai-hosts

# BAAI
- id: baai-hub
  kind: hub_org
  lab: baai
  url: https://huggingface.co/BAAI
  cap: 25
  document_hosts: &baai-hosts [arxiv.org, github.com, huggingface.co]

- id: baai-github
  kind: github_org
  lab: baai
  url: https://github.com/FlagOpen
  cap: 10
  document_hosts: *baai-hosts

# Baichuan
- id: baichuan-hub
  kind: hub_org
  lab: baichuan
  url: https://huggingface.co/baichuan-inc
  cap: 25
  document_hosts: &baichuan-hosts [arxiv.org, github.com, huggingface.co]

- id: baichuan-github
  kind: github_org
  lab: baichuan
  url: https://github.com/baichuan-inc
  cap: 10
  document_hosts: *baichuan-hosts

# Baidu
- id: baidu-sitemap
  kind: sitemap
  lab: baidu
  url: https://ernie.baidu.com/blog/en/sitemap.xml
  document_hosts: &baidu-hosts [ernie.baidu.com, arxiv.org, github.com, huggingface.co]

- id: baidu-listing
  kind: listing
  lab: baidu
  url: https://ernie.baidu.com/blog/
  document_hosts: *baidu-hosts

- id: baidu-hub
  kind: hub_org
  lab: baidu
  url: https://huggingface.co/baidu
  cap: 25
  document_hosts: *baidu-hosts

- id: baidu-github
  kind: github_org
  lab: baidu
  url: https://github.com/PaddlePaddle
  cap: 10
  document_hosts: *baidu-hosts

# Black Forest Labs
- id: black-forest-labs-listing
  kind: listing
  lab: black-forest-labs
  url: https://bfl.ai/announcements
  document_hosts: &black-forest-labs-hosts [bfl.ai, arxiv.org, github.com, huggingface.co]

# ByteDance Seed
- id: bytedance-sitemap
  kind: sitemap
  lab: bytedance
  url: https://seed.bytedance.com/sitemap.xml
  post_pattern: '^https://seed\.bytedance\.com/en/blog/[^/]+/?$'
  document_hosts: &bytedance-hosts [lf3-static.bytednsdoc.com, seed.bytedance.com, arxiv.org, github.com, huggingface.co]

- id: bytedance-listing
  kind: listing
  lab: bytedance
  url: https://seed.bytedance.com/en/blog
  post_pattern: '^https://seed\.bytedance\.com/en/blog/[^/]+/?$'
  document_hosts: *bytedance-hosts

- id: bytedance-hub
  kind: hub_org
  lab: bytedance
  url: https://huggingface.co/ByteDance-Seed
  cap: 25
  document_hosts: *bytedance-hosts

- id: bytedance-github
  kind: github_org
  lab: bytedance
  url: https://github.com/bytedance
  cap: 10
  document_hosts: *bytedance-hosts

# Cerebras
- id: cerebras-listing
  kind: listing
  lab: cerebras
  url: https://www.cerebras.ai/blog
  post_pattern: '^https://www\.cerebras\.ai/blog/[^/]+/?$'
  document_hosts: &cerebras-hosts [www.cerebras.ai, arxiv.org, github.com, huggingface.co]

# Cohere
- id: cohere-sitemap
  kind: sitemap
  lab: cohere
  url: https://cohere.com/sitemap.xml
  post_pattern: '^https://cohere\.com/blog/[^/]+/?$'
  document_hosts: &cohere-hosts [cohere.com, docs.cohere.com, arxiv.org, github.com, huggingface.co]

- id: cohere-feed
  kind: feed
  lab: cohere
  url: https://docs.cohere.com/v2/changelog.rss
  document_hosts: *cohere-hosts

- id: cohere-listing
  kind: listing
  lab: cohere
  url: https://cohere.com/blog
  post_pattern: '^https://cohere\.com/blog/[^/]+/?$'
  document_hosts: *cohere-hosts

- id: cohere-hub
  kind: hub_org
  lab: cohere
  url: https://huggingface.co/CohereLabs
  cap: 25
  document_hosts: *cohere-hosts

- id: cohere-github
  kind: github_org
  lab: cohere
  url: https://github.com/cohere-ai
  cap: 10
  document_hosts: *cohere-hosts

# Cursor
- id: cursor-listing
  kind: listing
  lab: cursor
  url: https://cursor.com/blog
  post_pattern: '^https://cursor\.com/blog/[^/]+/?$'
  document_hosts: &cursor-hosts [cursor.com, arxiv.org, github.com, huggingface.co]

# Databricks
- id: databricks-feed
  kind: feed
  lab: databricks
  url: https://www.databricks.com/feed
  document_hosts: &databricks-hosts [www.databricks.com, arxiv.org, github.com, huggingface.co]

# DeepSeek
- id: deepseek-sitemap
  kind: sitemap
  lab: deepseek
  url: https://api-docs.deepseek.com/sitemap.xml
  post_pattern: '^https://api-docs\.deepseek\.com/news/news\d+/?$'
  terms: *unchecked-terms
  document_hosts: &deepseek-hosts [api-docs.deepseek.com, fe-static.deepseek.com, www.deepseek.com, arxiv.org, github.com, huggingface.co]

- id: deepseek-listing
  kind: listing
  lab: deepseek
  url: https://api-docs.deepseek.com/updates
  post_pattern: '^https://api-docs\.deepseek\.com/news/news\d+/?$'
  terms: *unchecked-terms
  document_hosts: *deepseek-hosts

- id: deepseek-sitemap-2
  kind: sitemap
  lab: deepseek
  url: https://www.deepseek.com/sitemap.xml
  terms: *unchecked-terms
  document_hosts: *deepseek-hosts

- id: deepseek-hub
  kind: hub_org
  lab: deepseek
  url: https://huggingface.co/deepseek-ai
  cap: 25
  document_hosts: *deepseek-hosts

- id: deepseek-github
  kind: github_org
  lab: deepseek
  url: https://github.com/deepseek-ai
  cap: 10
  document_hosts: *deepseek-hosts

# EleutherAI
- id: eleutherai-feed
  kind: feed
  lab: eleutherai
  url: https://blog.eleuther.ai/index.xml
  document_hosts: &eleutherai-hosts [blog.eleuther.ai, arxiv.org, github.com, huggingface.co]

- id: eleutherai-sitemap
  kind: sitemap
  lab: eleutherai
  url: https://blog.eleuther.ai/sitemap.xml
  document_hosts: *eleutherai-hosts

# Google DeepMind
- id: google-feed
  kind: feed
  lab: google
  url: https://deepmind.google/blog/rss.xml
  post_pattern: '^https://deepmind\.google/((discover/)?blog|models/model-cards)/[^/]+/?$'
  document_hosts: &google-hosts [ai.google.dev, blog.google, deepmind.google, developers.googleblog.com, research.google, storage.googleapis.com, arxiv.org, github.com, huggingface.co]

- id: google-feed-2
  kind: feed
  lab: google
  url: https://blog.google/innovation-and-ai/technology/ai/rss/
  document_hosts: *google-hosts

- id: google-feed-3
  kind: feed
  lab: google
  url: https://blog.google/innovation-and-ai/models-and-research/google-deepmind/rss/
  document_hosts: *google-hosts

- id: google-sitemap
  kind: sitemap
  lab: google
  url: https://deepmind.google/sitemap.xml
  post_pattern: '^https://deepmind\.google/((discover/)?blog|models/model-cards)/[^/]+/?$'
  document_hosts: *google-hosts

- id: google-listing
  kind: listing
  lab: google
  url: https://deepmind.google/models/model-cards/
  post_pattern: '^https://(deepmind\.google/models/model-cards/[^/]+/?|storage\.googleapis\.com/deepmind-media/.+\.pdf)$'
  document_hosts: *google-hosts

- id: google-hub
  kind: hub_org
  lab: google
  url: https://huggingface.co/google
  cap: 25
  document_hosts: *google-hosts

- id: google-github
  kind: github_org
  lab: google
  url: https://github.com/google-deepmind
  cap: 10
  document_hosts: *google-hosts

# Huawei
- id: huawei-hub
  kind: hub_org
  lab: huawei
  url: https://huggingface.co/huawei-noah
  cap: 25
  document_hosts: &huawei-hosts [arxiv.org, github.com, huggingface.co]

- id: huawei-github
  kind: github_org
  lab: huawei
  url: https://github.com/huawei-noah
  cap: 10
  document_hosts: *huawei-hosts

# Hugging Face
- id: hugging-face-feed
  kind: feed
  lab: hugging-face
  url: https://huggingface.co/blog/feed.xml
  post_pattern: '^https://huggingface\.co/blog/[^/]+/?$'  # Deeper paths are other labs' posts.
  cap: 5
  document_hosts: &hugging-face-hosts [arxiv.org, github.com, huggingface.co]

# IBM
- id: ibm-feed
  kind: feed
  lab: ibm
  url: https://research.ibm.com/rss
  post_pattern: '^https://research\.ibm\.com/blog/[^/]+/?$'
  document_hosts: &ibm-hosts [research.ibm.com, www.ibm.com, arxiv.org, github.com, huggingface.co]

- id: ibm-sitemap
  kind: sitemap
  lab: ibm
  url: https://research.ibm.com/sitemap-0.xml
  post_pattern: '^https://research\.ibm\.com/blog/[^/]+/?$'
  document_hosts: *ibm-hosts

- id: ibm-hub
  kind: hub_org
  lab: ibm
  url: https://huggingface.co/ibm-granite
  cap: 25
  document_hosts: *ibm-hosts

- id: ibm-github
  kind: github_org
  lab: ibm
  url: https://github.com/ibm-granite
  cap: 10
  document_hosts: *ibm-hosts

# IDEA Lab
- id: idea-lab-hub
  kind: hub_org
  lab: idea-lab
  url: https://huggingface.co/IDEA-Research
  cap: 25
  document_hosts: &idea-lab-hosts [arxiv.org, github.com, huggingface.co]

- id: idea-lab-github
  kind: github_org
  lab: idea-lab
  url: https://github.com/IDEA-Research
  cap: 10
  document_hosts: *idea-lab-hosts

# Inception Labs
- id: inception-labs-listing
  kind: listing
  lab: inception-labs
  url: https://www.inceptionlabs.ai/
  document_hosts: &inception-labs-hosts [www.inceptionlabs.ai, arxiv.org, github.com, huggingface.co]

- id: inception-labs-github
  kind: github_org
  lab: inception-labs
  url: https://github.com/inception-labs
  cap: 10
  document_hosts: *inception-labs-hosts

# Inspur
- id: inspur-hub
  kind: hub_org
  lab: inspur
  url: https://huggingface.co/YuanLabAI
  cap: 25
  document_hosts: &inspur-hosts [arxiv.org, github.com, huggingface.co]

- id: inspur-github
  kind: github_org
  lab: inspur
  url: https://github.com/Yuan-lab-LLM
  cap: 10
  document_hosts: *inspur-hosts

# Kakao
- id: kakao-hub
  kind: hub_org
  lab: kakao
  url: https://huggingface.co/kakaocorp
  cap: 25
  document_hosts: &kakao-hosts [arxiv.org, github.com, huggingface.co]

- id: kakao-github
  kind: github_org
  lab: kakao
  url: https://github.com/kakao
  cap: 10
  document_hosts: *kakao-hosts

# Kuaishou
- id: kuaishou-hub
  kind: hub_org
  lab: kuaishou
  url: https://huggingface.co/Kwaipilot
  cap: 25
  document_hosts: &kuaishou-hosts [arxiv.org, github.com, huggingface.co]

- id: kuaishou-github
  kind: github_org
  lab: kuaishou
  url: https://github.com/kuaishou-langlab
  cap: 10
  document_hosts: *kuaishou-hosts

# Kyutai
- id: kyutai-listing
  kind: listing
  lab: kyutai
  url: https://kyutai.org/blog.html
  document_hosts: &kyutai-hosts [kyutai.org, arxiv.org, github.com, huggingface.co]

# LG AI Research
- id: lg-ai-research-hub
  kind: hub_org
  lab: lg-ai-research
  url: https://huggingface.co/LGAI-EXAONE
  cap: 25
  document_hosts: &lg-ai-research-hosts [www.lgresearch.ai, arxiv.org, github.com, huggingface.co]

- id: lg-ai-research-github
  kind: github_org
  lab: lg-ai-research
  url: https://github.com/LG-AI-EXAONE
  cap: 10
  document_hosts: *lg-ai-research-hosts

# Liquid AI
- id: liquid-ai-listing
  kind: listing
  lab: liquid-ai
  url: https://www.liquid.ai/news/models
  document_hosts: &liquid-ai-hosts [www.liquid.ai, arxiv.org, github.com, huggingface.co]

- id: liquid-ai-hub
  kind: hub_org
  lab: liquid-ai
  url: https://huggingface.co/LiquidAI
  cap: 25
  document_hosts: *liquid-ai-hosts

- id: liquid-ai-github
  kind: github_org
  lab: liquid-ai
  url: https://github.com/Liquid4All
  cap: 10
  document_hosts: *liquid-ai-hosts

# Luma AI
- id: luma-ai-listing
  kind: listing
  lab: luma-ai
  url: https://lumalabs.ai/blog/news
  document_hosts: &luma-ai-hosts [lumalabs.ai, arxiv.org, github.com, huggingface.co]

# MBZUAI
- id: mbzuai-hub
  kind: hub_org
  lab: mbzuai
  url: https://huggingface.co/MBZUAI
  cap: 25
  document_hosts: &mbzuai-hosts [mbzuai.ac.ae, www.llm360.ai, arxiv.org, github.com, huggingface.co]

- id: mbzuai-github
  kind: github_org
  lab: mbzuai
  url: https://github.com/MBZUAI
  cap: 10
  document_hosts: *mbzuai-hosts

# Meituan
- id: meituan-feed
  kind: feed
  lab: meituan
  url: https://tech.meituan.com/rss.xml
  document_hosts: &meituan-hosts [tech.meituan.com, arxiv.org, github.com, huggingface.co]

- id: meituan-hub
  kind: hub_org
  lab: meituan
  url: https://huggingface.co/meituan-longcat
  cap: 25
  document_hosts: *meituan-hosts

- id: meituan-github
  kind: github_org
  lab: meituan
  url: https://github.com/meituan
  cap: 10
  document_hosts: *meituan-hosts

# Meta
- id: meta-sitemap
  kind: sitemap
  lab: meta
  url: https://research.meta.ai/sitemap.xml
  post_pattern: '^https://research\.meta\.ai/(blog|static)/[^/]+/?$'
  document_hosts: &meta-hosts ["*.fbcdn.net", ai.meta.com, research.meta.ai, arxiv.org, github.com, huggingface.co]

- id: meta-listing
  kind: listing
  lab: meta
  url: https://research.meta.ai/blog/
  post_pattern: '^https://research\.meta\.ai/(blog|static)/[^/]+/?$'
  document_hosts: *meta-hosts

- id: meta-listing-2
  kind: listing
  lab: meta
  url: https://ai.meta.com/blog/
  post_pattern: '^https://ai\.meta\.com/(blog|static-resource)/[^/]+/?$'
  access: manual
  terms: &written-permission "The robots.txt of ai.meta.com bans Scrapy, and its notice forbids automated collection without written permission."
  document_hosts: *meta-hosts

- id: meta-sitemap-2
  kind: sitemap
  lab: meta
  url: https://ai.meta.com/sitemap/ai_meta_com_sitemap.xml.gz
  post_pattern: '^https://ai\.meta\.com/(blog|static-resource)/[^/]+/?$'
  access: manual
  terms: *written-permission
  document_hosts: *meta-hosts

- id: meta-hub
  kind: hub_org
  lab: meta
  url: https://huggingface.co/facebook
  cap: 25
  document_hosts: *meta-hosts

- id: meta-hub-2
  kind: hub_org
  lab: meta
  url: https://huggingface.co/meta-models
  cap: 25
  document_hosts: *meta-hosts

- id: meta-hub-3
  kind: hub_org
  lab: meta
  url: https://huggingface.co/meta-llama
  cap: 25
  document_hosts: *meta-hosts

- id: meta-github
  kind: github_org
  lab: meta
  url: https://github.com/facebookresearch
  cap: 10
  document_hosts: *meta-hosts

# Microsoft
- id: microsoft-sitemap
  kind: sitemap
  lab: microsoft
  url: https://microsoft.ai/new-sitemap.xml
  post_pattern: '^https://microsoft\.ai/news/[^/]+/?$'
  access: manual
  terms: &blocks "The site answers crawlers with HTTP 403."
  document_hosts: &microsoft-hosts [azure.microsoft.com, microsoft.ai, techcommunity.microsoft.com, www.microsoft.com, arxiv.org, github.com, huggingface.co]

- id: microsoft-sitemap-2
  kind: sitemap
  lab: microsoft
  url: https://microsoft.ai/model-sitemap.xml
  access: manual
  terms: *blocks
  document_hosts: *microsoft-hosts

- id: microsoft-listing
  kind: listing
  lab: microsoft
  url: https://microsoft.ai/news/
  post_pattern: '^https://microsoft\.ai/news/[^/]+/?$'
  access: manual
  terms: *blocks
  document_hosts: *microsoft-hosts

- id: microsoft-feed
  kind: feed
  lab: microsoft
  url: https://www.microsoft.com/en-us/research/feed/
  document_hosts: *microsoft-hosts

- id: microsoft-hub
  kind: hub_org
  lab: microsoft
  url: https://huggingface.co/microsoft
  cap: 25
  document_hosts: *microsoft-hosts

- id: microsoft-github
  kind: github_org
  lab: microsoft
  url: https://github.com/microsoft
  cap: 10
  document_hosts: *microsoft-hosts

# Midjourney
- id: midjourney-feed
  kind: feed
  lab: midjourney
  url: https://updates.midjourney.com/rss/
  document_hosts: &midjourney-hosts [updates.midjourney.com, arxiv.org, github.com, huggingface.co]

# MiniMax
- id: minimax-listing
  kind: listing
  lab: minimax
  url: https://www.minimax.io/news
  post_pattern: '^https://www\.minimax\.io/news/[^/]+/?$'
  render: true
  document_hosts: &minimax-hosts [platform.minimax.io, www.minimax.io, arxiv.org, github.com, huggingface.co]

- id: minimax-release-notes
  kind: document
  lab: minimax
  url: https://platform.minimax.io/docs/release-notes/models
  document_kind: other
  document_hosts: *minimax-hosts

- id: minimax-hub
  kind: hub_org
  lab: minimax
  url: https://huggingface.co/MiniMaxAI
  cap: 25
  document_hosts: *minimax-hosts

- id: minimax-github
  kind: github_org
  lab: minimax
  url: https://github.com/MiniMax-AI
  cap: 10
  document_hosts: *minimax-hosts

# Mistral
- id: mistral-feed
  kind: feed
  lab: mistral
  url: https://mistral.ai/news/rss
  post_pattern: '^https://mistral\.ai/news/[^/]+/?$'
  document_hosts: &mistral-hosts [docs.mistral.ai, mistral.ai, arxiv.org, github.com, huggingface.co]

- id: mistral-sitemap
  kind: sitemap
  lab: mistral
  url: https://mistral.ai/sitemap-index.xml
  post_pattern: '^https://mistral\.ai/news/[^/]+/?$'
  document_hosts: *mistral-hosts

- id: mistral-listing
  kind: listing
  lab: mistral
  url: https://mistral.ai/news/
  post_pattern: '^https://mistral\.ai/news/[^/]+/?$'
  document_hosts: *mistral-hosts

- id: mistral-hub
  kind: hub_org
  lab: mistral
  url: https://huggingface.co/mistralai
  cap: 25
  document_hosts: *mistral-hosts

- id: mistral-github
  kind: github_org
  lab: mistral
  url: https://github.com/mistralai
  cap: 10
  document_hosts: *mistral-hosts

# Moonshot AI
- id: moonshot-listing
  kind: listing
  lab: moonshot
  url: https://www.kimi.ai/blog/
  post_pattern: '^https://www\.kimi\.(ai|com)/blog/[^/]+/?$'
  terms: *unchecked-terms
  document_hosts: &moonshot-hosts [platform.kimi.com, www.kimi.ai, www.kimi.com, arxiv.org, github.com, huggingface.co]

- id: moonshot-sitemap
  kind: sitemap
  lab: moonshot
  url: https://platform.kimi.com/docs/sitemap.xml
  terms: *unchecked-terms
  document_hosts: *moonshot-hosts

- id: moonshot-hub
  kind: hub_org
  lab: moonshot
  url: https://huggingface.co/moonshotai
  cap: 25
  document_hosts: *moonshot-hosts

- id: moonshot-github
  kind: github_org
  lab: moonshot
  url: https://github.com/MoonshotAI
  cap: 10
  document_hosts: *moonshot-hosts

# Naver
- id: naver-hub
  kind: hub_org
  lab: naver
  url: https://huggingface.co/naver-hyperclovax
  cap: 25
  document_hosts: &naver-hosts [arxiv.org, github.com, huggingface.co]

- id: naver-github
  kind: github_org
  lab: naver
  url: https://github.com/naver-ai
  cap: 10
  document_hosts: *naver-hosts

# NII
- id: nii-hub
  kind: hub_org
  lab: nii
  url: https://huggingface.co/llm-jp
  cap: 25
  document_hosts: &nii-hosts [www.nii.ac.jp, arxiv.org, github.com, huggingface.co]

- id: nii-github
  kind: github_org
  lab: nii
  url: https://github.com/llm-jp
  cap: 10
  document_hosts: *nii-hosts

# Nomic AI
- id: nomic-feed
  kind: feed
  lab: nomic
  url: https://www.nomic.ai/feed.xml
  document_hosts: &nomic-hosts [www.nomic.ai, arxiv.org, github.com, huggingface.co]

# Nous Research
- id: nous-research-listing
  kind: listing
  lab: nous-research
  url: https://nousresearch.com/
  document_hosts: &nous-research-hosts [nousresearch.com, arxiv.org, github.com, huggingface.co]

# NVIDIA
- id: nvidia-feed
  kind: feed
  lab: nvidia
  url: https://blogs.nvidia.com/blog/tag/nemotron/feed/
  document_hosts: &nvidia-hosts [blogs.nvidia.com, d1qx31qr3h6wln.cloudfront.net, developer.nvidia.com, research.nvidia.com, arxiv.org, github.com, huggingface.co]

- id: nvidia-feed-2
  kind: feed
  lab: nvidia
  url: https://developer.nvidia.com/blog/feed/
  document_hosts: *nvidia-hosts

- id: nvidia-hub
  kind: hub_org
  lab: nvidia
  url: https://huggingface.co/nvidia
  cap: 25
  document_hosts: *nvidia-hosts

- id: nvidia-github
  kind: github_org
  lab: nvidia
  url: https://github.com/NVIDIA
  cap: 10
  document_hosts: *nvidia-hosts

# OpenAI
- id: openai-feed
  kind: feed
  lab: openai
  url: https://openai.com/news/rss.xml
  post_pattern: '^https://openai\.com/index/[^/]+/?$'
  terms: *unchecked-terms
  document_hosts: &openai-hosts [cdn.openai.com, deploymentsafety.openai.com, openai.com, arxiv.org, github.com, huggingface.co]

- id: openai-sitemap
  kind: sitemap
  lab: openai
  url: https://openai.com/sitemap.xml
  post_pattern: '^https://openai\.com/index/[^/]+/?$'
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-sitemap-2
  kind: sitemap
  lab: openai
  url: https://openai.com/sitemap.xml/release/
  post_pattern: '^https://openai\.com/index/[^/]+/?$'
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-sitemap-3
  kind: sitemap
  lab: openai
  url: https://openai.com/sitemap.xml/safety/
  post_pattern: '^https://openai\.com/index/[^/]+/?$'
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-listing
  kind: listing
  lab: openai
  url: https://deploymentsafety.openai.com/
  post_pattern: '^https://deploymentsafety\.openai\.com/[^/]+(/[^/]+\.pdf)?$'
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-sitemap-4
  kind: sitemap
  lab: openai
  url: https://deploymentsafety.openai.com/sitemap.xml
  post_pattern: '^https://deploymentsafety\.openai\.com/[^/]+(/[^/]+\.pdf)?$'
  terms: *unchecked-terms
  document_hosts: *openai-hosts

- id: openai-hub
  kind: hub_org
  lab: openai
  url: https://huggingface.co/openai
  cap: 25
  document_hosts: *openai-hosts

- id: openai-github
  kind: github_org
  lab: openai
  url: https://github.com/openai
  cap: 10
  document_hosts: *openai-hosts

# OpenBMB
- id: openbmb-hub
  kind: hub_org
  lab: openbmb
  url: https://huggingface.co/openbmb
  cap: 25
  document_hosts: &openbmb-hosts [arxiv.org, github.com, huggingface.co]

- id: openbmb-github
  kind: github_org
  lab: openbmb
  url: https://github.com/OpenBMB
  cap: 10
  document_hosts: *openbmb-hosts

# PCL
- id: pcl-hub
  kind: hub_org
  lab: pcl
  url: https://huggingface.co/PCLNLP
  cap: 25
  document_hosts: &pcl-hosts [arxiv.org, github.com, huggingface.co]

- id: pcl-github
  kind: github_org
  lab: pcl
  url: https://github.com/PCLNLP-group
  cap: 10
  document_hosts: *pcl-hosts

# Perplexity
- id: perplexity-listing
  kind: listing
  lab: perplexity
  url: https://www.perplexity.ai/hub
  render: true
  document_hosts: &perplexity-hosts [docs.perplexity.ai, www.perplexity.ai, arxiv.org, github.com, huggingface.co]

- id: perplexity-release-notes
  kind: document
  lab: perplexity
  url: https://docs.perplexity.ai/docs/resources/changelog.md
  document_kind: other
  document_hosts: *perplexity-hosts

# PFN
- id: pfn-hub
  kind: hub_org
  lab: pfn
  url: https://huggingface.co/pfnet
  cap: 25
  document_hosts: &pfn-hosts [tech.preferred.jp, arxiv.org, github.com, huggingface.co]

- id: pfn-github
  kind: github_org
  lab: pfn
  url: https://github.com/pfnet-research
  cap: 10
  document_hosts: *pfn-hosts

# Poolside
- id: poolside-listing
  kind: listing
  lab: poolside
  url: https://poolside.ai/
  post_pattern: '^https://poolside\.ai/blog/[^/]+/?$'
  document_hosts: &poolside-hosts [poolside.ai, arxiv.org, github.com, huggingface.co]

- id: poolside-hub
  kind: hub_org
  lab: poolside
  url: https://huggingface.co/poolside
  cap: 25
  document_hosts: *poolside-hosts

# Prime Intellect
- id: prime-intellect-listing
  kind: listing
  lab: prime-intellect
  url: https://www.primeintellect.ai/blog
  post_pattern: '^https://www\.primeintellect\.ai/blog/[^/]+/?$'
  document_hosts: &prime-intellect-hosts [www.primeintellect.ai, arxiv.org, github.com, huggingface.co]

# Qwen (Alibaba)
- id: qwen-feed
  kind: feed
  lab: qwen
  url: https://qwenlm.github.io/blog/index.xml
  post_pattern: '^https://qwenlm\.github\.io/blog/[^/]+/$'
  document_hosts: &qwen-hosts [docs.qwencloud.com, qwen.ai, qwenlm.github.io, arxiv.org, github.com, huggingface.co]

- id: qwen-sitemap
  kind: sitemap
  lab: qwen
  url: https://qwenlm.github.io/sitemap.xml
  post_pattern: '^https://qwenlm\.github\.io/blog/[^/]+/$'
  document_hosts: *qwen-hosts

- id: qwen-listing
  kind: listing
  lab: qwen
  url: https://qwen.ai/research
  post_pattern: '^https://qwen\.ai/blog\?id=[^&]+$'
  render: true
  document_hosts: *qwen-hosts

- id: qwen-release-notes
  kind: document
  lab: qwen
  url: https://docs.qwencloud.com/changelog/models
  document_kind: other
  document_hosts: *qwen-hosts

- id: qwen-hub
  kind: hub_org
  lab: qwen
  url: https://huggingface.co/Qwen
  cap: 25
  document_hosts: *qwen-hosts

- id: qwen-github
  kind: github_org
  lab: qwen
  url: https://github.com/QwenLM
  cap: 10
  document_hosts: *qwen-hosts

# rednote hi lab
- id: rednote-hub
  kind: hub_org
  lab: rednote
  url: https://huggingface.co/rednote-hilab
  cap: 25
  document_hosts: &rednote-hosts [arxiv.org, github.com, huggingface.co]

# Reka
- id: reka-hub
  kind: hub_org
  lab: reka
  url: https://huggingface.co/RekaAI
  cap: 25
  document_hosts: &reka-hosts [arxiv.org, github.com, huggingface.co]

- id: reka-github
  kind: github_org
  lab: reka
  url: https://github.com/reka-ai
  cap: 10
  document_hosts: *reka-hosts

# Runway
- id: runway-listing
  kind: listing
  lab: runway
  url: https://runwayml.com/news
  document_hosts: &runway-hosts [runwayml.com, arxiv.org, github.com, huggingface.co]

# Sakana AI
- id: sakana-feed
  kind: feed
  lab: sakana
  url: https://sakana.ai/feed.xml
  document_hosts: &sakana-hosts [sakana.ai, arxiv.org, github.com, huggingface.co]

# Salesforce
- id: salesforce-hub
  kind: hub_org
  lab: salesforce
  url: https://huggingface.co/Salesforce
  cap: 25
  document_hosts: &salesforce-hosts [arxiv.org, github.com, huggingface.co]

- id: salesforce-github
  kind: github_org
  lab: salesforce
  url: https://github.com/SalesforceAIResearch
  cap: 10
  document_hosts: *salesforce-hosts

# Sarvam
- id: sarvam-hub
  kind: hub_org
  lab: sarvam
  url: https://huggingface.co/sarvamai
  cap: 25
  document_hosts: &sarvam-hosts [www.sarvam.ai, arxiv.org, github.com, huggingface.co]

- id: sarvam-github
  kind: github_org
  lab: sarvam
  url: https://github.com/sarvamai
  cap: 10
  document_hosts: *sarvam-hosts

# SB Intuitions
- id: sb-intuitions-hub
  kind: hub_org
  lab: sb-intuitions
  url: https://huggingface.co/sbintuitions
  cap: 25
  document_hosts: &sb-intuitions-hosts [www.sbintuitions.co.jp, arxiv.org, github.com, huggingface.co]

# Sber
- id: sber-feed
  kind: feed
  lab: sber
  url: https://habr.com/ru/rss/companies/sberdevices/articles/
  document_hosts: &sber-hosts [arxiv.org, github.com, huggingface.co]

- id: sber-hub
  kind: hub_org
  lab: sber
  url: https://huggingface.co/ai-sage
  cap: 25
  document_hosts: *sber-hosts

# SenseTime
- id: sensetime-hub
  kind: hub_org
  lab: sensetime
  url: https://huggingface.co/sensenova
  cap: 25
  document_hosts: &sensetime-hosts [www.sensetime.com, arxiv.org, github.com, huggingface.co]

- id: sensetime-github
  kind: github_org
  lab: sensetime
  url: https://github.com/SenseTime
  cap: 10
  document_hosts: *sensetime-hosts

# ServiceNow
- id: servicenow-hub
  kind: hub_org
  lab: servicenow
  url: https://huggingface.co/ServiceNow-AI
  cap: 25
  document_hosts: &servicenow-hosts [arxiv.org, github.com, huggingface.co]

- id: servicenow-github
  kind: github_org
  lab: servicenow
  url: https://github.com/ServiceNow
  cap: 10
  document_hosts: *servicenow-hosts

# Shanghai AI Lab
- id: shanghai-ai-lab-hub
  kind: hub_org
  lab: shanghai-ai-lab
  url: https://huggingface.co/internlm
  cap: 25
  document_hosts: &shanghai-ai-lab-hosts [internvl.github.io, arxiv.org, github.com, huggingface.co]

- id: shanghai-ai-lab-github
  kind: github_org
  lab: shanghai-ai-lab
  url: https://github.com/InternLM
  cap: 10
  document_hosts: *shanghai-ai-lab-hosts

# SII
- id: sii-hub
  kind: hub_org
  lab: sii
  url: https://huggingface.co/sii-research
  cap: 25
  document_hosts: &sii-hosts [arxiv.org, github.com, huggingface.co]

- id: sii-github
  kind: github_org
  lab: sii
  url: https://github.com/sii-research
  cap: 10
  document_hosts: *sii-hosts

# SK Telecom
- id: skt-hub
  kind: hub_org
  lab: skt
  url: https://huggingface.co/skt
  cap: 25
  document_hosts: &skt-hosts [news.sktelecom.com, arxiv.org, github.com, huggingface.co]

- id: skt-github
  kind: github_org
  lab: skt
  url: https://github.com/SKT-AI
  cap: 10
  document_hosts: *skt-hosts

# Skywork
- id: skywork-hub
  kind: hub_org
  lab: skywork
  url: https://huggingface.co/Skywork
  cap: 25
  document_hosts: &skywork-hosts [arxiv.org, github.com, huggingface.co]

- id: skywork-github
  kind: github_org
  lab: skywork
  url: https://github.com/SkyworkAI
  cap: 10
  document_hosts: *skywork-hosts

# Stability AI
- id: stability-ai-feed
  kind: feed
  lab: stability-ai
  url: https://stability.ai/news-updates?format=rss
  document_hosts: &stability-ai-hosts [stability.ai, arxiv.org, github.com, huggingface.co]

# StepFun
- id: stepfun-sitemap
  kind: sitemap
  lab: stepfun
  url: https://platform.stepfun.ai/docs/sitemap.xml
  document_hosts: &stepfun-hosts [platform.stepfun.ai, arxiv.org, github.com, huggingface.co]

- id: stepfun-hub
  kind: hub_org
  lab: stepfun
  url: https://huggingface.co/stepfun-ai
  cap: 25
  document_hosts: *stepfun-hosts

- id: stepfun-github
  kind: github_org
  lab: stepfun
  url: https://github.com/stepfun-ai
  cap: 10
  document_hosts: *stepfun-hosts

# Swiss AI
- id: swiss-ai-hub
  kind: hub_org
  lab: swiss-ai
  url: https://huggingface.co/swiss-ai
  cap: 25
  document_hosts: &swiss-ai-hosts [arxiv.org, github.com, huggingface.co]

- id: swiss-ai-github
  kind: github_org
  lab: swiss-ai
  url: https://github.com/swiss-ai
  cap: 10
  document_hosts: *swiss-ai-hosts

# Tencent
- id: tencent-sitemap
  kind: sitemap
  lab: tencent
  url: https://www.tencent.com/sitemap_index.xml
  document_hosts: &tencent-hosts [hunyuan.tencent.com, www.tencent.com, arxiv.org, github.com, huggingface.co]

- id: tencent-listing
  kind: listing
  lab: tencent
  url: https://hunyuan.tencent.com/news/home
  document_hosts: *tencent-hosts

- id: tencent-hub
  kind: hub_org
  lab: tencent
  url: https://huggingface.co/tencent
  cap: 25
  document_hosts: *tencent-hosts

- id: tencent-github
  kind: github_org
  lab: tencent
  url: https://github.com/Tencent
  cap: 10
  document_hosts: *tencent-hosts

# Thinking Machines Lab
- id: thinking-machines-feed
  kind: feed
  lab: thinking-machines
  url: https://thinkingmachines.ai/blog/index.xml
  document_hosts: &thinking-machines-hosts [thinkingmachines.ai, arxiv.org, github.com, huggingface.co]

- id: thinking-machines-listing
  kind: listing
  lab: thinking-machines
  url: https://thinkingmachines.ai/blog/
  document_hosts: *thinking-machines-hosts

# TII
- id: tii-hub
  kind: hub_org
  lab: tii
  url: https://huggingface.co/tiiuae
  cap: 25
  document_hosts: &tii-hosts [arxiv.org, github.com, huggingface.co]

- id: tii-github
  kind: github_org
  lab: tii
  url: https://github.com/tiiuae
  cap: 10
  document_hosts: *tii-hosts

# Together AI
- id: together-feed
  kind: feed
  lab: together
  url: https://www.together.ai/blog/rss.xml
  document_hosts: &together-hosts [www.together.ai, arxiv.org, github.com, huggingface.co]

# Upstage
- id: upstage-sitemap
  kind: sitemap
  lab: upstage
  url: https://www.upstage.ai/sitemap.xml
  post_pattern: '^https://www\.upstage\.ai/blog/.+$'
  document_hosts: &upstage-hosts [www.upstage.ai, arxiv.org, github.com, huggingface.co]

- id: upstage-hub
  kind: hub_org
  lab: upstage
  url: https://huggingface.co/upstage
  cap: 25
  document_hosts: *upstage-hosts

- id: upstage-github
  kind: github_org
  lab: upstage
  url: https://github.com/UpstageAI
  cap: 10
  document_hosts: *upstage-hosts

# xAI
- id: xai-listing
  kind: listing
  lab: xai
  url: https://x.ai/news
  post_pattern: '^https://x\.ai/news/[^/]+/?$'
  access: manual
  terms: *blocks
  document_hosts: &xai-hosts [data.x.ai, docs.x.ai, media.x.ai, x.ai, arxiv.org, github.com, huggingface.co]

- id: xai-listing-2
  kind: listing
  lab: xai
  url: https://x.ai/safety
  post_pattern: '^https://(data|media)\.x\.ai/.+\.pdf$'
  access: manual
  terms: *blocks
  document_hosts: *xai-hosts

- id: xai-sitemap
  kind: sitemap
  lab: xai
  url: https://x.ai/sitemap.xml
  post_pattern: '^https://x\.ai/news/[^/]+/?$'
  access: manual
  terms: *blocks
  document_hosts: *xai-hosts

- id: xai-release-notes
  kind: document
  lab: xai
  url: https://docs.x.ai/developers/release-notes
  document_kind: other
  document_hosts: *xai-hosts

- id: xai-hub
  kind: hub_org
  lab: xai
  url: https://huggingface.co/xai-org
  cap: 25
  document_hosts: *xai-hosts

- id: xai-github
  kind: github_org
  lab: xai
  url: https://github.com/xai-org
  cap: 10
  document_hosts: *xai-hosts

# Xiaomi
- id: xiaomi-sitemap
  kind: sitemap
  lab: xiaomi
  url: https://mimo.mi.com/sitemap.xml
  document_hosts: &xiaomi-hosts [mimo.mi.com, arxiv.org, github.com, huggingface.co]

- id: xiaomi-hub
  kind: hub_org
  lab: xiaomi
  url: https://huggingface.co/XiaomiMiMo
  cap: 25
  document_hosts: *xiaomi-hosts

- id: xiaomi-github
  kind: github_org
  lab: xiaomi
  url: https://github.com/XiaomiMiMo
  cap: 10
  document_hosts: *xiaomi-hosts

# Yandex
- id: yandex-feed
  kind: feed
  lab: yandex
  url: https://habr.com/ru/rss/companies/yandex/articles/
  document_hosts: &yandex-hosts [arxiv.org, github.com, huggingface.co]

- id: yandex-hub
  kind: hub_org
  lab: yandex
  url: https://huggingface.co/yandex
  cap: 25
  document_hosts: *yandex-hosts

# Z.ai
- id: zai-feed
  kind: feed
  lab: zai
  url: https://docs.z.ai/release-notes/new-released/rss.xml
  document_hosts: &zai-hosts [docs.z.ai, z.ai, arxiv.org, github.com, huggingface.co]

- id: zai-release-notes
  kind: document
  lab: zai
  url: https://docs.z.ai/release-notes/new-released
  document_kind: other
  document_hosts: *zai-hosts

- id: zai-github
  kind: github_org
  lab: zai
  url: https://github.com/zai-org
  cap: 10
  document_hosts: *zai-hosts

- id: zai-hub
  kind: hub_org
  lab: zai
  url: https://huggingface.co/zai-org
  cap: 25
  document_hosts: *zai-hosts

# ZGCA
- id: zgca-hub
  kind: hub_org
  lab: zgca
  url: https://huggingface.co/ZGCA
  cap: 25
  document_hosts: &zgca-hosts [arxiv.org, github.com, huggingface.co]
