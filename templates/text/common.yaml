# Fixed text is Markdown. `{name}` is a blank to fill, and `{n|file|files}` picks a form by a number.
comma: { en: ", ", zh: 、 }
colon: { en: ": ", zh: ： }
more: { en: "+{n} more", zh: "另有 {n} 个" }
more_arrows: { en: "+{n} {n|arrow|arrows} not drawn", zh: "另有 {n} 条连线未画出" }
