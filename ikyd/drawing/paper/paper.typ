// Lays out the sheets in data.json, with nothing under 10 pt.
// Nothing depends on color: every mark has a word, a shape or a pattern.
#let data = json("data.json")
#let soft = luma(80)
#let hair = 0.5pt + luma(120)
#set document(title: data.title)
#set text(font: data.fonts, size: 10pt, lang: "en", hyphenate: false)
#set page(paper: data.paper)
// A number such as 9 × 10²⁵ stays on one line.
#show regex("[0-9.]+ × 10[⁻⁰¹²³⁴-⁹]+"): box
#let credit = text(fill: soft, data.credit)
// An author's own credit may take more lines, for which the foot of each page needs this much more room.
#let foot = 4.6mm * calc.quo(data.credit.clusters().len(), 95)

// A formula stands on the baseline, or has a line of its own. One that is too wide is shrunk.
#let formula(one) = {
  let within(room) = {
    let em = calc.min(1em.to-absolute(), room / one.width)
    box(image(bytes(one.svg), format: "svg", width: one.width * em, height: one.height * em, alt: one.words), baseline: one.depth * em)
  }
  if one.is_display {
    box(width: 100%, inset: (y: 1mm), layout(room => align(center, within(calc.max(room.width, 10mm)))))
  } else {
    context within(125mm)
  }
}

#let prose(runs) = for (words, is-bold, is-italic) in runs {
  if type(words) == dictionary {
    formula(words)
  } else {
    text(weight: if is-bold { "bold" } else { "regular" }, style: if is-italic { "italic" } else { "normal" }, words)
  }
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
  while size > 10pt and measure(text(size, body), width: room.width).height > height { size -= 1pt }
  text(size, body)
})

// Cards edge to edge, with a cutting mark at each end of every line between them.
#let to-cut(items, width) = for batch in items.chunks(calc.pow(int(175mm / width), 2)) {
  let (across, down) = (int(175mm / width),) * 2
  let height = width * 7 / 5
  page(margin: (x: 8mm, top: 8mm, bottom: 12mm + foot), footer: align(center, credit), footer-descent: 15%, {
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

#let rule-card(card, width) = box(width: 100%, height: 100%, stroke: 1.5pt, radius: 5mm, inset: 4mm, {
  place(top + left, card.family)
  place(bottom + center, card.grade)
  align(center + horizon, fitted(width - 2mm, {
    par(strong(card.label))
    if card.symbols != () { par(symbols(card.symbols, 1.7em)) }
    if card.sentence != "" { par(text(10pt, card.sentence)) }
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

// A card's first line is its name, and any others are its facts.
#let card-words(card) = {
  set par(leading: 0.45em)
  let name = if card.lines.len() > 1 { strong(card.lines.first()) } else { card.lines.first() }
  if card.at("columns", default: 1) == 1 { (name, ..card.lines.slice(1)).join(linebreak()) } else {
    let facts = card.lines.slice(1)
    let halves = facts.chunks(calc.ceil(facts.len() / 2)).map(half => align(top + left, half.join(linebreak())))
    grid(columns: (1fr, 1fr), gutter: 2mm, grid.cell(colspan: 2, name), ..halves)
  }
}

#let whole-card(card) = if "whole" in card { image(card.whole, width: 100%) } else {
  set text(hyphenate: true)
  let art = if card.art != none { image(card.art, width: 100%, height: 100%, fit: "contain") }
  let rows = if art == none { (0pt, 1fr) } else { (1fr, auto) }
  box(width: 100%, height: 100%, stroke: 1.5pt, radius: 3mm, inset: 1.5mm, grid(columns: 1fr, rows: rows, gutter: 1.5mm, align: center + horizon, art, card-words(card)))
}

// On a worksheet, a card takes the room that its words need.
#let flat-card(card) = context {
  let art = if card.art != none { image(card.art, height: if card.is_photo { 30mm } else { 21mm }) }
  let art = if measure(art).width > 45mm { image(card.art, width: 45mm) } else { art }
  let words(most) = box(width: calc.min(most, measure(card-words(card)).width + 1pt), card-words(card))
  if card.lines.len() > 1 or art == none {
    let parts = (art, align(left, words(70mm))).filter(part => part != none)
    box(stroke: 1pt, radius: 2mm, inset: 2.5mm, grid(columns: parts.len(), gutter: 2mm, align: horizon, ..parts))
  } else {
    box(grid(gutter: 1.5mm, align: center, art, words(calc.max(25mm, measure(art).width))))
  }
}

#let shown-cards(groups) = groups.map(group => {
  let cards = group.cards.map(card => box(baseline: 100%, flat-card(card))).join(h(2mm))
  if group.note == "" { cards } else { box(baseline: 100%, grid(gutter: 2mm, align: center, cards, strong(group.note))) }
}).join(h(3mm))

#let writing-line = box(width: 1fr, line(length: 100%, stroke: hair))

// The first row is the header, which is repeated on each page. An empty cell has room to write in.
#let cell-table(rows) = table(
  columns: rows.first().len(),
  align: center + horizon,
  inset: (x: 2.5mm, y: 2mm),
  stroke: (_, y) => (rest: hair, top: if y == 1 { 1pt } else { hair }),
  table.header(..rows.first().map(strong)),
  ..rows.slice(1).flatten().map(words => if words == "" { box(width: 5mm, height: 0.76em) } else { words }),
)

#let drawing(one) = image(bytes(one.svg), format: "svg", width: one.width * 1mm)

#let step(one) = block(breakable: one.at("is_long", default: false), sticky: one.at("leads", default: false), width: 100%, stroke: (top: hair), inset: (top: 2.5mm), spacing: 3mm, {
  let get(name) = one.at(name, default: none)
  let words = {
    par(prose(one.text))
    if get("asks") != none { par(prose(one.asks)) }
    if get("photo") != none { image(one.photo, height: 55mm, width: 100%, fit: "contain") }
    if get("help") not in (none, "") { par(text(fill: soft, prose(one.help))) }
    if get("table") != none { table(columns: 3, align: center, inset: 2mm, stroke: hair, ..one.table.flatten()) }
    if get("cells") != none { cell-table(one.cells) }
    if one.options != () { par(one.options.map(words => box[☐ #prose(words)]).join(h(7mm))) }
    if get("tests") != none { table(columns: (3fr, 2fr, 3fr), rows: 7mm, align: horizon, stroke: hair, ..one.tests, ..([],) * (3 * one.rows)) }
    if get("blank") != none { block(above: 6mm)[#one.blank #writing-line] }
    for _ in range(one.at("lines", default: 0)) { block(above: 7mm, writing-line) }
  }
  // Rings go beside the words, so that a page holds two or three. In a column, they go beneath.
  if get("drawing") != none {
    words = grid(columns: if "in_a_column" in one { 1fr } else { (1fr, auto) }, gutter: 4mm, words, drawing(one.drawing))
  }
  let cards = shown-cards(one.cards)
  // A step that asks nothing must not look like a question, though the guide refers to it by its number.
  let number = if get("only_tells") == true { text(fill: soft, "(" + one.number + ")") } else { strong(one.number) }
  grid(columns: (9mm, 1fr), number, context if measure(cards).width > (if get("rings") == none { 95mm } else { 45mm }) {
    words + cards
    if get("rings") != none { rings(one.rings, 72mm, 33mm, 1pt) }
  } else {
    let parts = if get("rings") != none { (words, cards, rings(one.rings, 72mm, 33mm, 1pt)) } else { (words, cards) }
    grid(columns: (1fr,) + (auto,) * (parts.len() - 1), gutter: 4mm, ..parts)
  })
})

#let listed(one) = block(width: 100%, stroke: 1pt, radius: 2mm, inset: 3mm, breakable: one.rules.len() > 16, sticky: one.rules.len() <= 16, {
  text(fill: soft, one.title)
  grid(columns: (auto, 1fr) * 2, column-gutter: 2.5mm, row-gutter: 3mm, align: horizon, ..one.rules.map(rule => (
    box(stroke: hair, inset: 1.2mm, strong(rule.letter)),
    {
      set par(leading: 0.45em)
      if rule.small_print == "" { rule.label } else { strong(rule.label) }
      [ #h(1mm) #symbols(rule.symbols, 1.3em)]
      if rule.small_print != "" { linebreak() + rule.small_print }
    },
  )).flatten())
})

#let board(one) = block(width: 100%, stroke: 1pt, radius: 2mm, inset: 3mm, breakable: one.cards.len() > 24, sticky: true, {
  par(text(fill: soft, one.title))
  par(one.cards.map(flat-card).join(h(1.5mm)))
  par(one.grids.map(rows => box(table(columns: rows.first().len(), rows: 8mm, align: center + horizon, inset: (x: 2.5mm), stroke: hair, ..rows.flatten()))).join(h(5mm)))
})

// No box is wider than `largest`. A label that is too long for its place is cut short and numbered, and is
// given in full under the grid.
#let staircase(one, largest: 10mm) = context {
  let (width, title-room, least) = (174mm, 5.5mm, 3.8mm)
  let count = one.across.len() * one.size
  let picture-room(item) = if item.image == none { 0mm } else { 4.5mm }
  let room-for(categories, most) = calc.min(most, 3mm + calc.max(..categories.map(category => {
    category.items.map(item => measure(item.name).width + picture-room(item))
  }).flatten()))
  let side = room-for(one.down, calc.min(55mm, width - title-room - count * least))
  let head = room-for(one.across, 45mm)
  let cell = calc.min(largest, calc.max(7mm, 110mm / count), (width - title-room - side) / count)

  let title-width = cell * one.size - 1mm
  let long = ()
  for (categories, room) in ((one.down, side), (one.across, head)) {
    for category in categories {
      if measure(strong(category.title)).width > title-width { long.push(category.title) }
      for item in category.items {
        if measure(item.name).width + picture-room(item) > room - 2.9mm { long.push(item.name) }
      }
    }
  }
  long = long.dedup()
  let shortened(words, room, style) = {
    if measure(style(words)).width <= room + 0.2mm or words not in long { return box(width: room + 1mm, style(words)) }
    let ending = "… (" + str(long.position(name => name == words) + 1) + ")"
    let letters = words.clusters()
    while letters.len() > 1 and measure(style(letters.join() + ending)).width > room { letters = letters.slice(0, -1) }
    box(width: room + 1mm, style(letters.join() + ending))
  }
  let label(item, room) = {
    let words = shortened(item.name, room - 3mm - picture-room(item), words => words)
    if item.image == none { words } else { grid(columns: (4.5mm, auto), align: horizon, image(item.image, width: 3.7mm), words) }
  }
  let title(category) = align(center, shortened(category.title, title-width - 0.5mm, strong))
  let turned(body) = rotate(-90deg, reflow: true, body)

  let cells = ()
  let at(x, y, body, ..more) = grid.cell(x: x, y: y, ..more, body)
  for (column, category) in one.across.enumerate() {
    let x = 2 + column * one.size
    cells.push(at(x, 0, title(category), colspan: one.size, stroke: 1pt, fill: luma(235)))
    for (place, item) in category.items.enumerate() {
      cells.push(at(x + place, 1, turned(align(left, label(item, head))), stroke: (x: hair)))
    }
  }
  for (row, category) in one.down.enumerate() {
    let y = 2 + row * one.size
    cells.push(at(0, y, turned(title(category)), rowspan: one.size, stroke: 1pt, fill: luma(235)))
    for (place, item) in category.items.enumerate() {
      cells.push(at(1, y + place, align(left, label(item, side)), inset: (left: 1.5mm), stroke: (y: hair)))
    }
    for column in range(one.across.len() - row) {
      let boxes = grid(columns: (cell,) * one.size, rows: (cell,) * one.size, stroke: hair, ..([],) * (one.size * one.size))
      cells.push(at(2 + column * one.size, y, box(stroke: 1.3pt, boxes), colspan: one.size, rowspan: one.size))
    }
  }
  block(breakable: false, above: 4mm, {
    // Where room is short, the boxes need it more.
    if largest >= 6mm { par(text(fill: soft, one.title)) }
    grid(columns: (title-room, side) + (cell,) * count, rows: (title-room, head) + (cell,) * count, align: center + horizon, ..cells)
  })
  if long != () { par(long.enumerate().map(((place, name)) => [(#(place + 1))~#name]).join(h(4mm) + " ")) }
}

#let solution(one) = block(breakable: one.rows.len() > 20, {
  set text(hyphenate: true)
  table(columns: one.rows.first().len(), stroke: hair, inset: 1.8mm, table.header(..one.rows.first().map(strong)), ..one.rows.slice(1).flatten())
})

#let working(one) = {
  block(sticky: true, strong(one.title))
  enum(spacing: 3.6mm, ..one.steps.map(prose))
}

#let section(one) = block(breakable: false, sticky: one.at("leads", default: false), spacing: 3.5mm, grid(columns: (38mm, 1fr), gutter: 2mm, strong(one.title), prose(one.text)))

#let noted(one) = block(breakable: false, width: 100%, stroke: (y: hair), inset: (y: 2.5mm), spacing: 0mm, {
  grid(columns: (38mm, 1fr), gutter: 2mm, {
    par(strong(one.title))
  }, {
    set par(spacing: 2.4mm)
    par(text(fill: soft, prose(one.text)))
    for group in one.cards { par(text(fill: soft, (group.cards.map(card => card.name).join("; "), group.note).join(" "))) }
    for (title, runs) in one.notes { par[#strong(title + ":") #prose(runs)] }
  })
})

#let drawn(one) = (step: step, drawing: drawing, rules: listed, board: board, staircase: staircase, solution: solution, working: working, section: section, noted: noted).at(one.kind)(one)

#let margin = (x: 17mm, top: 16mm, bottom: 22mm + foot)

// Returns the largest boxes with which the grid at this place shares a page with its story and clues, and if it
// can, with the rest of the sheet. It returns none if they would be too small to write in.
#let box-that-fits(blocks, at, head) = {
  let first = at
  while first > 0 and blocks.at(first - 1).at("leads", default: false) { first -= 1 }
  let before = (if first == 0 { head }) + blocks.slice(first, at).map(drawn).join()
  let rest = blocks.slice(at + 1)
  let endings = if rest.len() in (1, 2, 3) { (rest.map(drawn).join(), none) } else { (none,) }
  // A block must stay wide enough for its title.
  let least = calc.min(7mm, calc.max(4.5mm, 24mm / blocks.at(at).size))
  for after in endings {
    for size in (10mm, 9mm, 8mm, 7mm, 6.5mm, 6mm, 5.5mm, 5mm, 4.5mm).filter(size => size >= least) {
      let whole = before + staircase(blocks.at(at), largest: size) + after
      if measure(whole, width: page.width - 2 * margin.x).height < page.height - margin.top - margin.bottom { return size }
    }
  }
  none
}

// The steps run down two columns, with any rings shrunk to fit, unless one of them needs the whole width.
#let in-two-columns(blocks) = context {
  let gutter = 5mm
  let room = (page.width - 2 * margin.x - gutter) / 2 - 13mm
  let is-narrow(one) = {
    one.kind == "step" and one.photo == none and ("cells" not in one or measure(cell-table(one.cells)).width <= room + 4mm)
  }
  let shrunk(one) = if "drawing" in one { one + (in_a_column: true, drawing: one.drawing + (width: calc.min(one.drawing.width, room / 1mm))) } else { one }
  if blocks.all(is-narrow) { columns(2, gutter: gutter, blocks.map(shrunk).map(drawn).join()) } else { blocks.map(drawn).join() }
}

#let text-sheet(sheet) = page(
  margin: margin,
  footer: text(fill: soft)[#(sheet.title, sheet.about).filter(words => words != "").join(" · ") #h(1fr) #context counter(page).display() \ #credit],
  {
    counter(page).update(1)
    let head = {
      block(below: 6mm)[#text(17pt, strong(sheet.title)) #h(1fr) #sheet.about]
      if "name" in sheet { par([#sheet.name #writing-line] + if sheet.advice != "" { linebreak() + text(fill: soft, sheet.advice) }) }
    }
    head
    if sheet.at("columns", default: 1) == 2 { in-two-columns(sheet.blocks) } else { context {
      let sizes = sheet.blocks.enumerate().map(((at, one)) => if one.kind == "staircase" { box-that-fits(sheet.blocks, at, head) } else { auto })
      for (at, one) in sheet.blocks.enumerate() {
        if sizes.at(at + 1, default: auto) == none {
          // The grid needs a page of its own, so the clues stay with their story.
          drawn(one + (leads: false, is_long: true))
        } else if type(sizes.at(at)) == length {
          staircase(one, largest: sizes.at(at))
        } else {
          drawn(one)
        }
      }
    } }
  },
)

// Sets a text on one line in the largest type that fits, and wraps it only in the smallest.
#let one-line(largest, words) = layout(room => {
  let size = largest
  while size > 10pt and measure(text(size, strong(words))).width > room.width { size -= 1pt }
  let is-too-wide(word) = measure(text(size, strong(word))).width > room.width
  let broken = words.split(" ").map(word => if is-too-wide(word) { word.clusters().join(sym.zws) } else { word })
  par(leading: 0.4em, text(size, strong(broken.join(" "))))
})

#let sign-in-card(card, sheet) = grid(
  columns: 1fr,
  rows: (15mm, 1fr, auto),
  grid(
    columns: (13mm, 1fr),
    column-gutter: 2.5mm,
    align: horizon,
    if card.picture != none { image(card.picture, width: 13mm) },
    stack(
      spacing: 2mm,
      if card.name == "" { box(height: 5mm, align(bottom, line(length: 100%, stroke: hair))) } else { one-line(16pt, card.name) },
      text(11pt, card.nickname),
      ..if card.detail != "" { (one-line(10pt, card.detail),) } else { () },
    ),
  ),
  grid.cell(align: horizon, grid(
    columns: (1fr, auto),
    column-gutter: 1mm,
    stack(spacing: 2.5mm, text(fill: soft, sheet.type), one-line(44pt, card.code.clusters().join(sym.space.hair))),
    if card.qr != none { image(card.qr, width: 27mm) },
  )),
  if sheet.address != "" { stack(spacing: 1.8mm, text(fill: soft, sheet.go), one-line(14pt, sheet.address)) },
)

// Eight cards fit both sizes of paper.
#let sign-in-pages(sheet) = for batch in sheet.cards.chunks(8) {
  page(margin: (x: 8mm, top: 8mm, bottom: 16mm), footer: align(center)[#sheet.class \ #credit], footer-descent: 10%, {
    let cut = (paint: luma(120), thickness: 0.5pt, dash: "dashed")
    let cards = batch.map(card => grid.cell(stroke: cut, align: left, sign-in-card(card, sheet)))
    align(center, grid(columns: (96mm,) * 2, rows: 63mm, inset: 4mm, ..cards))
  })
}

#for sheet in data.sheets {
  if sheet.kind == "cards" {
    to-cut(sheet.cards.map(whole-card), sheet.width * 1mm)
  } else if sheet.kind == "rule cards" {
    to-cut(sheet.cards.map(card => rule-card(card, sheet.width * 1mm)), sheet.width * 1mm)
  } else if sheet.kind == "sign-in cards" {
    sign-in-pages(sheet)
  } else if sheet.kind == "mat" {
    page(flipped: true, margin: (rest: 10mm, bottom: 13mm + foot), footer: credit, text(14pt, {
      layout(room => rings(sheet.labels, room.width, room.height, 2.5pt))
      place(bottom + right, strong(sheet.outside))
    }))
  } else {
    text-sheet(sheet)
  }
}
