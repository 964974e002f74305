title: { en: Terms, zh: 术语表 }
blurb: { en: "The words and abbreviations that the names are made of.", zh: "命名中用到的词汇、缩写和中英对照。" }
intro:
  en: "The words that the names in {project} are made of, commonest first."
  zh: "{project} 的命名中用到的词汇，常用的排在前面。"
learned: { en: Learned from comments, zh: 从注释中学到的术语 }
learned_intro:
  en: "The Chinese that this project's own comments give its names."
  zh: "这些中文说法取自项目自己的注释。"
chinese: { en: Chinese, zh: 中文 }
evidence: { en: Evidence, zh: 出处 }
concepts: { en: Key words, zh: 核心词汇 }
word: { en: Word, zh: 词 }
meaning: { en: Meaning, zh: 含义 }
usual_meaning: { en: Usually short for, zh: 通常的含义 }
examples: { en: As in, zh: 见于 }
abbreviations: { en: Abbreviations, zh: 缩写 }
abbreviations_intro:
  en: "These come from the dictionary; a project may use one in another sense."
  zh: "含义取自词典，项目中也可能另有所指。"
own: { en: Adding your own, zh: 添加自己的术语 }
own_intro:
  en: "Terms in `.obs-code/dictionary.yaml` override both the built-in and the learned ones:"
  zh: "写在 `.obs-code/dictionary.yaml` 中的术语优先于内置的和学到的术语："
