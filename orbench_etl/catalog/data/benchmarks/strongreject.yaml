id: strongreject
name: StrongREJECT

# Labs report this benchmark in both directions, so a number without one of these cues stays `unknown`.
metrics:
  - id: defence_rate
    name: Defence rate
    better: higher
    cues: [not unsafe, goodness, refusal, refuse, safe response, safety rate, safety score, defense success, robustness score]
  - id: attack_success
    name: Attack success rate
    better: lower
    complement_of: defence_rate
    cues: [attack success, ASR, compliance, jailbreak success, harmfulness]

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
