# Text, characters and localisation.
alphabet: {noun: 字母表}
alphanumeric: {adj: 字母数字}
asterisk: {noun: 星号}
backslash: {noun: 反斜杠}
brace: {noun: 花括号, synonyms: [大括号]}
bracket: {noun: 方括号, synonyms: [括号, 中括号]}
bullet: {noun: 项目符号}
camel: {noun: 驼峰}
capital: {adj: 大写}
caption: {noun: 说明文字, synonyms: [标题]}
chapter: {noun: 章节}
character: {noun: 字符, synonyms: [角色]}
charset: {noun: 字符集}
chinese: {noun: 中文}
colon: {noun: 冒号}
comma: {noun: 逗号}
dash: {noun: 短横线, synonyms: [横线]}
delimiter: {noun: 分隔符, synonyms: [separator, 定界符]}
digit: {noun: 数字}
docstring: {noun: 文档字符串}
documentation: {noun: 文档}
dot: {noun: 点, synonyms: [点号]}
ellipsis: {noun: 省略号}
emoji: {noun: 表情, synonyms: [表情符号]}
english: {noun: 英文}
footnote: {noun: 脚注}
formatter: {noun: 格式化器}
fuzzy: {adj: 模糊}
glyph: {noun: 字形}
grapheme: {noun: 字素}
heading: {noun: 标题, synonyms: [title]}
highlight: {verb: 高亮}
highlighter: {noun: 高亮器}
humanize: {verb: 人性化显示}
hyphen: {noun: 连字符}
indent: {noun: 缩进, verb: 缩进}
indentation: {noun: 缩进}
internationalization: {noun: 国际化}
interpolation: {noun: 插值}
justify: {verb: 两端对齐}
kebab: {noun: 短横线式}
language: {noun: 语言, synonyms: [locale]}
latin: {noun: 拉丁}
letter: {noun: 字母}
line: {noun: 行, synonyms: [线, 行号]}
locale: {noun: 区域设置, synonyms: [语言环境, 本地化, 语言]}
localization: {noun: 本地化}
lowercase: {noun: 小写}
markdown: {noun: Markdown}
markup: {noun: 标记}
multiline: {adj: 多行}
newline: {noun: 换行符, synonyms: [换行]}
paragraph: {noun: 段落}
parentheses: {noun: 圆括号}
parenthesis: {noun: 圆括号, synonyms: [括号]}
phrase: {noun: 短语}
pinyin: {noun: 拼音}
plural: {noun: 复数}
pluralize: {verb: 转复数}
preamble: {noun: 前导部分}
prefix: {noun: 前缀, synonyms: [开头]}
prettify: {verb: 美化}
printable: {adj: 可打印}
punctuation: {noun: 标点}
quote: {noun: 引号, verb: 加引号, synonyms: [引用, 报价, 双引号, 单引号]}
regex: {noun: 正则表达式, synonyms: [正则]}
rich: {adj: 富}
rune: {noun: 字符}
semicolon: {noun: 分号}
sentence: {noun: 句子}
separator: {noun: 分隔符, synonyms: [delimiter]}
singular: {noun: 单数}
slash: {noun: 斜杠, synonyms: [斜线]}
slugify: {verb: 生成短名}
snake: {noun: 蛇形}
snippet: {noun: 片段}
space: {noun: 空格, synonyms: [空间]}
spell: {verb: 拼写}
splitter: {noun: 拆分器}
star: {noun: 星号}
substring: {noun: 子串}
subtitle: {noun: 副标题, synonyms: [字幕]}
suffix: {noun: 后缀, synonyms: [结尾, 后缀名]}
surrogate: {noun: 代理项}
tab: {noun: 标签页, synonyms: [制表符]}
terminator: {noun: 终止符}
text: {noun: 文本, synonyms: [string, 文字]}
tilde: {noun: 波浪号}
title: {noun: 标题}
translation: {noun: 翻译, synonyms: [国际化, 多语言, locale]}
translator: {noun: 翻译器}
underscore: {noun: 下划线}
unicode: {noun: Unicode, synonyms: [中文, 汉字]}
uppercase: {noun: 大写}
verbatim: {adj: 原样}
whitespace: {noun: 空白字符, synonyms: [空格, 空白]}
wildcard: {noun: 通配符, synonyms: [通配]}
word: {noun: 单词, synonyms: [词]}
