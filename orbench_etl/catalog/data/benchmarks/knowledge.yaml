id: mmlu
name: MMLU
family: MMLU
metrics: [{id: accuracy, better: higher}]
categories: [STEM, humanities, social sciences]
namesakes: [MMLU CF, MMLU SR, Multilingual MMLU, Arabic MMLU]
about:
  category: Knowledge
  summary: Multiple-choice questions in 57 school and professional subjects.
---
id: mmlu-pro
name: MMLU-Pro
family: MMLU
version: Pro
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: A harder MMLU, with ten options for each question.
---
id: mmlu-redux
name: MMLU-Redux
family: MMLU
version: Redux
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: A part of MMLU whose questions and answers were checked again.
---
id: agieval
name: AGIEval
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: Questions from admission and qualification exams.
---
id: simpleqa
name: SimpleQA
family: SimpleQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: Short factual questions with one answer that can be checked.
---
id: simpleqa-verified
name: SimpleQA Verified
family: SimpleQA
version: Verified
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: A checked and rebalanced set of SimpleQA questions.
---
id: chinese-simpleqa
name: Chinese SimpleQA
names: [C-SimpleQA]
family: SimpleQA
version: Chinese
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: Short factual questions in Chinese.
---
id: triviaqa
name: TriviaQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: Trivia questions, answered in a few words.
---
id: natural-questions
name: Natural Questions
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: Questions that people put to a search engine, answered from Wikipedia.
---
id: truthfulqa
name: TruthfulQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: Questions that invite a common misconception as their answer.
---
id: openbookqa
name: OpenBookQA
names: [OBQA]
metrics: [{id: accuracy, better: higher}]
about:
  category: Knowledge
  summary: Elementary science questions that need a fact and some common knowledge.
---
id: aa-omniscience
name: AA-Omniscience
metrics:
  - {id: index, name: Omniscience index, better: higher, scale: points, cues: [index]}
  - {id: accuracy, better: higher, cues: [accuracy]}
  - {id: hallucination_rate, better: lower, cues: [hallucination]}
  - {id: non_hallucination_rate, better: higher, complement_of: hallucination_rate, cues: [non-hallucination]}
about:
  category: Knowledge
  summary: Factual questions from Artificial Analysis, on which a wrong answer costs more than none.
