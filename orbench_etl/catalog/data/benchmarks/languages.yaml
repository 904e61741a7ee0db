id: mmmlu
name: MMMLU
family: MMLU
version: Multilingual
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: MMLU, translated into 14 languages.
---
id: global-mmlu
name: Global MMLU
family: MMLU
version: Global
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: MMLU in 42 languages.
---
id: global-mmlu-lite
name: Global MMLU-Lite
family: MMLU
version: Global Lite
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: A small, balanced part of Global MMLU.
---
id: mmlu-prox
name: MMLU-ProX
family: MMLU
version: ProX
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: MMLU-Pro, translated into many languages.
---
id: c-eval
name: C-Eval
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: Chinese exam questions in 52 subjects.
---
id: cmmlu
name: CMMLU
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: Chinese multiple-choice questions in 67 subjects.
---
id: include
name: INCLUDE
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: Questions from regional exams in 44 languages.
---
id: mgsm
name: MGSM
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: 250 GSM8K problems, translated into ten languages.
---
id: wmt24-plus-plus
name: WMT24++
metrics: [{id: score, better: higher}]
about:
  category: Languages
  summary: Translation from English into 55 languages and dialects.
---
id: blend
name: BLEnD
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: Everyday knowledge of many cultures, in their own languages.
---
id: cluewsc
name: CLUEWSC
metrics: [{id: accuracy, better: higher}]
about:
  category: Languages
  summary: Resolving pronouns in Chinese sentences.
