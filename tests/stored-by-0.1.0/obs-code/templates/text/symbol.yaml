plain_words: { en: In short, zh: 一句话 }
