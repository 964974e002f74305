title: { en: For coding agents, zh: 给编程智能体 }
blurb: { en: "What is where, and which command answers which question.", zh: 内容都在哪里，什么问题用什么命令。 }
intro:
  en: This vault is compiled from the source of {project}. Start at {home}.
  zh: 本知识库由 {project} 的源码编译生成，入口是 {home}。
