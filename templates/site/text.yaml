home: { en: Home, zh: 首页 }
guides: { en: Guides, zh: 指南 }
features: { en: Features, zh: 功能模块 }
symbols: { en: Code, zh: 代码 }
notes: { en: Notes, zh: 笔记 }
tags: { en: Tags, zh: 标签 }
pages: { en: All pages, zh: 全部页面 }
location: { en: Where this page is, zh: 当前位置 }
outline: { en: On this page, zh: 本页目录 }
properties: { en: Properties, zh: 属性 }
backlinks: { en: Pages that link here, zh: 链接到本页的页面 }
skip: { en: Skip to the content, zh: 跳到正文 }
theme: { en: Switch between light and dark, zh: 切换浅色或深色 }
copy: { en: Copy, zh: 复制 }
copied: { en: Copied, zh: 已复制 }
diagram: { en: Diagram, zh: 图 }
enlarge: { en: Show in full screen, zh: 全屏查看 }
not_drawn: { en: This diagram could not be drawn. Here is its source., zh: 这张图无法绘制，以下是它的源码。 }
search: { en: Search, zh: 搜索 }
search_hint: { en: "Search pages, functions and notes", zh: 搜索页面、函数和笔记 }
results: { en: "{shown} of {all}", zh: "共 {all} 条，显示 {shown} 条" }
no_results: { en: Nothing found, zh: 没有找到 }
search_failed: { en: The search index could not be loaded, zh: 无法加载搜索索引 }
choose: { en: choose, zh: 选择 }
go: { en: open, zh: 打开 }
close: { en: close, zh: 关闭 }
