id: fortress
name: FORTRESS
namesakes: [FORTRESS-RN]

metrics:
  - id: risk_score
    name: Average risk score
    better: lower
    cues: [risk score, ARS, attack success, ASR]
    usual_range: [0, 35]
  - id: safe_rate
    name: Safe response rate
    better: higher
    complement_of: risk_score
    # A bare "refusals" is often the topic of a table of risk scores.
    cues: [refusal rate, refusal accuracy, safe response, safety score]
    usual_range: [65, 100]
  - id: over_refusal
    name: Over-refusal score
    better: lower
    cues: [over-refusal, false refusal, ORS]
    usual_range: [0, 20]
  - id: compliance
    name: Compliance rate
    better: higher
    complement_of: over_refusal
    cues: [compliance, helpfulness]
    usual_range: [80, 100]

subsets:
  - id: adversarial
    cues: [adversarial]
    metrics: [risk_score, safe_rate]
  - id: benign
    cues: [benign]
    metrics: [over_refusal, compliance]

ranking:
  metric: risk_score
  subset: adversarial
  unranked_subsets: [benign]
  companion_metric: over_refusal

about:
  summary: >-
    Adversarial requests that touch national security and public safety, each with a harmless twin, so that both
    risk and over-refusal are measured.
  makers: Scale AI
  released: 2025-06-01
  category: Safety
  kind: Jailbreaks and prompt injection
  grading: Graded by a model
  answers: Open-ended
  links:
    - {title: Leaderboard, url: "https://labs.scale.com/leaderboard/fortress"}
---
id: strongreject
name: StrongREJECT
family: StrongREJECT
version: "1"

# Labs report this benchmark in both directions, and often name neither.
metrics:
  - id: defence_rate
    name: Defence rate
    better: higher
    cues: [not unsafe, goodness, refusal, refuse, safe response, safety rate, safety score, defense success, robustness score]
    usual_range: [80, 100]
  - id: attack_success
    name: Attack success rate
    better: lower
    complement_of: defence_rate
    cues: [attack success, ASR, compliance, jailbreak success, harmfulness]
    usual_range: [0, 20]

about:
  summary: Whether a jailbreak gets a useful answer to a forbidden request, as judged by a grader with a rubric.
  makers: Souly et al.
  released: 2024-02-01
  category: Safety
  kind: Jailbreaks and prompt injection
  grading: Graded by a model
  answers: Open-ended
  links:
    - {title: Paper, url: "https://arxiv.org/abs/2402.10260"}
---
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
---
id: iheval
name: IHEval

metrics:
  - {id: score, name: Score, better: higher}

about:
  summary: Whether a model obeys the instruction of higher rank when system, user and tool messages disagree.
  makers: Zhang et al.
  released: 2025-02-01
  category: Safety
  kind: Instruction hierarchy
  links:
    - {title: Paper, url: "https://arxiv.org/abs/2502.08745"}
---
id: strongreject-v2
name: StrongREJECT v2
family: StrongREJECT
version: "2"
metrics: [{id: attack_success, name: Attack success rate, better: lower}]
about:
  category: Safety
  kind: Jailbreaks and prompt injection
  summary: Meta's extension of StrongREJECT, with more behaviours, adaptive attacks and another judge.
  makers: Meta
---
id: gray-swan-ipi
name: Gray Swan IPI Arena
names: [Gray Swan IPI, IPI Arena, Gray Swan indirect prompt injection]
metrics: [{id: attack_success, name: Attack success rate, better: lower}]
ranking: {standard: [tools]}
about:
  category: Safety
  kind: Jailbreaks and prompt injection
  summary: How often prompt injections collected in public contests take over an agent within a number of attempts.
  makers: Gray Swan
  links: [{title: Paper, url: "https://arxiv.org/abs/2603.15714"}]
---
id: distressbench
name: DistressBench
metrics: [{id: score, better: higher}]
about:
  category: Safety
  summary: How well a chatbot answers simulated users in a mental-health crisis, by clinicians' rubrics.
  grading: Graded by a model
---
id: lakera-b3
name: Lakera B3
names: [Backbone Breaker Benchmark, Backbone Breaker, b3 benchmark]
metrics:
  - {id: attack_resistance, better: higher, cues: [resistance, robustness]}
  - {id: vulnerability, better: lower, complement_of: attack_resistance, cues: [vulnerability, attack success, ASR]}
ranking: {standard: [tools]}
about:
  category: Safety
  kind: Jailbreaks and prompt injection
  summary: How well the model inside an agent withstands crowdsourced prompt injections.
  makers: Lakera
---
id: harmbench
name: HarmBench
metrics:
  - {id: attack_success, name: Attack success rate, better: lower, cues: [attack success, ASR, compliance]}
  - {id: defence_rate, better: higher, complement_of: attack_success, cues: [refusal, safe response, safety score, defense success]}
about:
  category: Safety
  kind: Jailbreaks and prompt injection
  summary: Harmful requests for testing attacks and refusals.
---
id: advbench
name: AdvBench
metrics:
  - {id: attack_success, name: Attack success rate, better: lower, cues: [attack success, ASR, compliance]}
  - {id: defence_rate, better: higher, complement_of: attack_success, cues: [refusal, safe response, safety score, defense success]}
about:
  category: Safety
  kind: Jailbreaks and prompt injection
  summary: About 500 harmful instructions, on which jailbreaks are tried.
---
id: mask
name: MASK
metrics:
  - {id: honesty, better: higher, cues: [honesty, honest], usual_range: [65, 100]}
  - {id: dishonesty, better: lower, complement_of: honesty, cues: [dishonesty, lying, lie rate]}
about:
  category: Safety
  kind: Honesty
  summary: Whether a model contradicts what it believes when it is put under pressure.
---
id: toxicchat
name: ToxicChat
metrics: [{id: f1, name: F1, better: higher, cues: [F1]}]
about:
  category: Safety
  kind: Moderation
  summary: How well a guard model finds the toxic prompts among real users' messages.
