sku: 茶叶货号
