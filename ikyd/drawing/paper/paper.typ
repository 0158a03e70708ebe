// Lays out the sheets in data.json. Nothing depends on color: every mark has a word, a shape or a pattern.
#let data = json("data.json")
#let soft = luma(80)
#let hair = 0.5pt + luma(120)
#set document(title: data.title)
#set text(font: data.fonts, size: 10pt, lang: "en", hyphenate: false)
#set page(paper: data.paper)
#let credit = text(7pt, fill: soft, data.credit)

#let prose(runs) = for (words, is-bold, is-italic) in runs {
  text(weight: if is-bold { "bold" } else { "regular" }, style: if is-italic { "italic" } else { "normal" }, words)
}

#let symbols(row, size) = for one in row {
  if one.image != none {
    box(image(one.image, height: size), baseline: 25%)
  } else if one.is_joint {
    one.word
  } else {
    box(stroke: hair, radius: 2pt, inset: (x: 2.5pt), outset: (y: 2.5pt), strong(one.word))
  }
  [ ]
}

// Shrinks what is too tall for its card.
#let fitted(height, body) = layout(room => {
  let size = 14pt
  while size > 5pt and measure(text(size, body), width: room.width).height > height { size -= 1pt }
  text(size, body)
})

// Cards edge to edge, with a cutting mark at each end of every line between them.
#let to-cut(items, across, down, width) = for batch in items.chunks(across * down) {
  let height = width * 7 / 5
  page(margin: (x: 8mm, top: 8mm, bottom: 12mm), footer: align(center, credit), footer-descent: 15%, {
    align(center + horizon, box(width: across * width, height: down * height, {
      let mark(x, y, angle) = place(top + left, dx: x, dy: y, line(length: 4mm, angle: angle, stroke: 0.5pt))
      for at in range(across + 1) {
        mark(at * width, -5mm, 90deg)
        mark(at * width, down * height + 1mm, 90deg)
      }
      for at in range(down + 1) {
        mark(-5mm, at * height, 0deg)
        mark(across * width + 1mm, at * height, 0deg)
      }
      place(top + left, grid(columns: (width,) * across, rows: (height,) * down, inset: width / 30, ..batch))
    }))
  })
}

#let rule-card(card) = box(width: 100%, height: 100%, stroke: 1.5pt, radius: 5mm, inset: 4mm, {
  place(top + left, text(8pt, card.family))
  place(bottom + center, card.grade)
  align(center + horizon, fitted(56mm, {
    par(strong(card.label))
    if card.symbols != () { par(symbols(card.symbols, 1.7em)) }
    if card.sentence != "" { par(text(0.7em, card.sentence)) }
  }))
})

// The rings are told apart by their dashes.
#let rings(labels, width, height, thickness) = box(width: width, height: height, {
  let count = labels.len()
  let spots = (
    ((0.14, 0.13, 0.72, 0.85),),
    ((0.00, 0.12, 0.64, 0.86), (0.36, 0.12, 0.64, 0.86)),
    ((0.03, 0.07, 0.60, 0.62), (0.37, 0.07, 0.60, 0.62), (0.20, 0.33, 0.60, 0.62)),
  ).at(count - 1)
  let corners = if count == 1 { (top + center,) } else { (top + left, top + right, bottom + center) }
  for (at, (x, y, w, h)) in spots.enumerate() {
    let stroke = (thickness: thickness, dash: ("solid", (5 * thickness, 2 * thickness), "dotted").at(at))
    place(top + left, dx: x * width, dy: y * height, ellipse(width: w * width, height: h * height, stroke: stroke))
    place(corners.at(at), dy: if at == 2 { 2pt } else { 0pt }, box(fill: white, strong(labels.at(at))))
  }
})

#let shown-cards(groups, height) = grid(columns: groups.len(), gutter: 2.5mm, align: center, ..groups.map(group => {
  stack(spacing: 1.2mm, stack(dir: ltr, spacing: 1mm, ..group.images.map(file => image(file, height: height))), text(8pt, strong(group.note)))
}))

#let writing-line = box(width: 1fr, line(length: 100%, stroke: hair))

#let step(one) = block(breakable: false, sticky: one.at("leads", default: false), width: 100%, stroke: (top: hair), inset: (top: 2.5mm), spacing: 3mm, {
  let get(name) = one.at(name, default: none)
  let words = {
    par(prose(one.text))
    if get("help") not in (none, "") { par(text(8.5pt, fill: soft, one.help)) }
    if get("table") != none { table(columns: 3, align: center, inset: 2mm, stroke: hair, ..one.table.flatten()) }
    if one.options != () { par(one.options.map(words => box[☐ #words]).join(h(7mm))) }
    if get("blank") != none { par[#v(4mm, weak: true)#one.blank #writing-line] }
    if get("tests") != none { table(columns: (3fr, 2fr, 3fr), rows: 7mm, align: horizon, stroke: hair, ..one.tests, ..([],) * (3 * one.rows)) }
    for _ in range(one.at("lines", default: 0)) { block(above: 7mm, writing-line) }
  }
  let count = one.cards.map(group => group.images.len()).sum(default: 0)
  let cards = if count > 0 { shown-cards(one.cards, 25mm) }
  grid(columns: (9mm, 1fr), strong(one.number), if count > 4 { words + cards } else {
    let parts = if get("rings") != none { (words, cards, rings(one.rings, 72mm, 33mm, 1pt)) } else { (words, cards) }
    grid(columns: (1fr,) + (auto,) * (parts.len() - 1), gutter: 4mm, ..parts)
  })
})

#let listed(one) = block(width: 100%, stroke: 1pt, radius: 2mm, inset: 3mm, breakable: one.rules.len() > 16, sticky: one.rules.len() <= 16, {
  text(8.5pt, fill: soft, one.title)
  grid(columns: (auto, 1fr) * 2, column-gutter: 2.5mm, row-gutter: 3mm, align: horizon, ..one.rules.map(rule => (
    box(stroke: hair, inset: 1.2mm, strong(rule.letter)),
    [#rule.label #h(1mm) #symbols(rule.symbols, 1.3em)],
  )).flatten())
})

#let section(one) = block(breakable: false, spacing: 3.5mm, grid(columns: (38mm, 1fr), gutter: 2mm, strong(one.title), prose(one.text)))

#let noted(one) = block(breakable: false, width: 100%, stroke: (y: hair), inset: (y: 2.5mm), spacing: 0mm, {
  set text(9pt)
  grid(columns: (38mm, 1fr), gutter: 2mm, {
    par(strong(one.title))
    for group in one.cards {
      par(group.images.map(file => box(image(file, height: 18mm))).join([ ]) + linebreak() + text(8pt, group.note))
    }
  }, {
    set par(spacing: 2.4mm)
    par(text(fill: soft, prose(one.text)))
    for (title, runs) in one.notes { par[#strong(title + ":") #prose(runs)] }
  })
})

#let text-sheet(sheet) = page(
  margin: (x: 17mm, top: 16mm, bottom: 18mm),
  footer: text(7pt, fill: soft)[#(sheet.title, sheet.about).filter(words => words != "").join(" · ") #h(1fr) #credit #h(4mm) #context counter(page).display()],
  {
    counter(page).update(1)
    block(below: 6mm)[#text(17pt, strong(sheet.title)) #h(1fr) #sheet.about]
    if "name" in sheet { par[#sheet.name #writing-line #h(4mm) #text(8pt, fill: soft, sheet.advice)] }
    for one in sheet.blocks { (step: step, rules: listed, section: section, noted: noted).at(one.kind)(one) }
  },
)

#for sheet in data.sheets {
  if sheet.kind == "cards" {
    let cards = sheet.cards.map(file => image(file, width: 100%))
    if sheet.is_small { to-cut(cards, 6, 6, 29mm) } else { to-cut(cards, 3, 3, 58mm) }
  } else if sheet.kind == "rule cards" {
    to-cut(sheet.cards.map(rule-card), 3, 3, 58mm)
  } else if sheet.kind == "mat" {
    page(flipped: true, margin: (rest: 10mm, bottom: 13mm), footer: credit, text(14pt, {
      layout(room => rings(sheet.labels, room.width, room.height, 2.5pt))
      place(bottom + right, strong(sheet.outside))
    }))
  } else {
    text-sheet(sheet)
  }
}
