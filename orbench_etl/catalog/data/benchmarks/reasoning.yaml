id: bbh
name: BIG-Bench Hard
names: [BBH]
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: 23 BIG-Bench tasks on which early models fell short of people.
---
id: arc-challenge
name: ARC-Challenge
names: [ARC-C]
family: AI2 Reasoning Challenge
version: Challenge
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: The harder part of a set of school science questions.
---
id: arc-easy
name: ARC-Easy
names: [ARC-E]
family: AI2 Reasoning Challenge
version: Easy
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: The easier part of a set of school science questions.
---
id: arc-agi-1
name: ARC-AGI-1
family: ARC-AGI
version: "1"
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: Grid puzzles whose rule must be inferred from a few examples.
---
id: arc-agi-2
name: ARC-AGI-2
family: ARC-AGI
version: "2"
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: A harder set of ARC-AGI grid puzzles.
---
id: hellaswag
name: HellaSwag
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: Choosing the plausible continuation of an everyday scene.
---
id: piqa
name: PIQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: Common sense about the physical world.
---
id: winogrande
name: WinoGrande
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: Sentences with a blank that only common sense can fill.
---
id: drop
name: DROP
metrics: [{id: score, better: higher, cues: [F1]}]
about:
  category: Reasoning
  summary: Reading comprehension that needs counting, sorting or arithmetic.
---
id: race
name: RACE
family: RACE
metrics: [{id: accuracy, better: higher}]
namesakes: [RACE Middle]
about:
  category: Reasoning
  summary: Reading comprehension from English exams for Chinese schools.
---
id: race-high
name: RACE-High
names: [RACE-H]
family: RACE
version: High
metrics: [{id: accuracy, better: higher}]
about:
  category: Reasoning
  summary: The high-school part of RACE.
