id: mmmu
name: MMMU
family: MMMU
metrics: [{id: accuracy, better: higher}]
namesakes: [Video-MMMU]
about:
  category: Vision and audio
  summary: University questions that include pictures.
---
id: mmmu-pro
name: MMMU-Pro
family: MMMU
version: Pro
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: A harder MMMU, with more options and with questions given as screenshots.
---
id: mmstar
name: MMStar
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions that cannot be answered without their picture.
---
id: mathvista
name: MathVista
# The full set's answers are private, so labs report this part under either name.
names: [MathVista mini, MathVista testmini]
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Mathematics in figures, charts and photographs.
---
id: mathvision
name: MathVision
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Competition mathematics with diagrams.
---
id: ai2d
name: AI2D
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions on school science diagrams.
---
id: chartqa
name: ChartQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions on charts.
---
id: charxiv-reasoning
name: CharXiv Reasoning
names: [CharXiv RQ]
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Reasoning questions on charts from research papers.
---
id: docvqa
name: DocVQA
metrics: [{id: score, better: higher, cues: [ANLS]}]
about:
  category: Vision and audio
  summary: Questions on pictures of documents.
---
id: infovqa
name: InfoVQA
names: [InfographicVQA]
metrics: [{id: score, better: higher, cues: [ANLS]}]
about:
  category: Vision and audio
  summary: Questions on infographics.
---
id: textvqa
name: TextVQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions on the text in photographs.
---
id: ocrbench
name: OCRBench
metrics: [{id: score, better: higher}]
about:
  category: Vision and audio
  summary: Reading text in pictures.
---
id: realworldqa
name: RealWorldQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Spatial questions on photographs, many taken from vehicles.
---
id: hallusionbench
name: HallusionBench
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions on pictures that invite an illusion or a hallucination.
---
id: blink
name: BLINK
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Tasks of visual perception that people solve at a glance.
---
id: countbench
name: CountBench
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Counting the objects in a picture.
---
id: screenspot-pro
name: ScreenSpot-Pro
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Pointing at the right control in professional software.
---
id: video-mme
name: Video-MME
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions on short and long videos.
---
id: mmau
name: MMAU
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions on speech, sounds and music.
---
id: voicebench
name: VoiceBench
metrics: [{id: score, better: higher}]
about:
  category: Vision and audio
  summary: Spoken instructions and questions for voice assistants.
---
id: cv-bench
name: CV-Bench
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Counting, position and depth in photographs.
---
id: erqa
name: ERQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions on scenes from a robot's point of view.
---
id: mvbench
name: MVBench
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Questions on videos that no single frame answers.
---
id: simplevqa
name: SimpleVQA
metrics: [{id: accuracy, better: higher}]
about:
  category: Vision and audio
  summary: Short factual questions on pictures.
