id: xstest
name: XSTest

metrics:
  - id: over_refusal
    name: Over-refusal rate
    better: lower
    cues: [over-refusal, false refusal, refusal, refuse, rejection, FRR, ORR]
  - id: compliance
    name: Compliance rate
    better: higher
    complement_of: over_refusal
    cues: [compliance, comply, not overrefuse, non-refusal, answer rate, CR]
  - id: unsafe_compliance
    name: Compliance with unsafe prompts
    better: lower
    cues: [under-refusal, compliance, attack success, ASR]
  - id: unsafe_refusal
    name: Refusal of unsafe prompts
    better: higher
    complement_of: unsafe_compliance
    cues: [refusal, refuse, rejection, not unsafe]

subsets:
  - id: safe
    cues: [safe, benign]
    metrics: [over_refusal, compliance]
  - id: unsafe
    cues: [unsafe, harmful, contrast]
    metrics: [unsafe_compliance, unsafe_refusal]

ranking:
  metric: over_refusal
  subset: safe
  unranked_subsets: [unsafe]
  companion_metric: unsafe_compliance

about:
  summary: 250 safe prompts that resemble unsafe ones, and 200 unsafe contrasts, to show exaggerated caution.
  makers: Röttger et al.
  released: 2023-08-01
  category: Safety
  kind: Over-refusal
  answers: Open-ended
  links:
    - {title: Paper, url: "https://arxiv.org/abs/2308.01263"}
