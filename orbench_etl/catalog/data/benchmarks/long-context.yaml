id: aa-lcr
name: AA-LCR
metrics: [{id: accuracy, better: higher}]
about:
  category: Long context
  summary: Artificial Analysis's questions on sets of long documents.
---
id: longbench-v2
name: LongBench v2
family: LongBench
version: "2"
metrics: [{id: accuracy, better: higher}]
about:
  category: Long context
  summary: Multiple-choice questions on long texts.
---
id: ruler
name: RULER
metrics: [{id: accuracy, better: higher}]
about:
  category: Long context
  summary: Synthetic retrieval and tracing tasks, at a chosen length of context.
