// A page's work has one of three homes: the browser, a course's system, or none. Each can do the same things.

import { makeKeeper } from "./keeping.js";
import { makeSitting } from "./sitting.js";

/** Returns the home of an ordinary page's work. */
export async function inTheBrowser(FS, about, link, isProjected) {
  // The sitting comes first, so that it hears of a clearing that happens while the work is being read.
  const sitting = makeSitting(about.id, about.idleSeconds);
  const keeper = makeKeeper(FS, about.id, about.workKeys, isProjected);
  let isKept = await keeper.load();
  const hasEnded = () => !isProjected && sitting.isOver();
  const keeping = () =>
    JSON.stringify({ isKept, isNewSitting: hasEnded(), waitingElsewhere: keeper.waitingElsewhere() });
  // Once someone has begun an activity that needs NumPy, their home page does too. A file marks that.
  const marks = keeper.folders.map((folder) => `${folder}/numpy`);

  return {
    keeping,
    hasEnded,
    watch: sitting.watch,
    isKept: () => isKept,
    isOurs: keeper.isOurs,
    isTakenOver: () => !isProjected && sitting.isTakenOver(),
    mayNeedNumPy: () => marks.some((mark) => FS.analyzePath(mark).exists),
    noteNumPy: () => FS.writeFile(marks[0], ""),
    serve(python) {
      const serve = python.serve(JSON.stringify(about), JSON.stringify(keeper.folders), link, keeping());
      keeper.letOthersGo();
      return serve;
    },
    begin: ({ isAsking }) => sitting.goOn(isAsking),
    async save(answer) {
      if (answer.isAnotherPerson) sitting.takeOver();
      isKept = await keeper.save(answer);
      // A tab that began to load during the clearing may have read what was being cleared.
      if (answer.isCleared) sitting.takeOver();
      sitting.goOn(answer.isAsking);
    },
  };
}

/** Returns the home of a kiosk's work, which is nowhere. It has time to load NumPy before anyone comes. */
export function nowhere() {
  return {
    keeping: () => "",
    hasEnded: () => false,
    watch() {},
    isKept: () => true,
    isOurs: () => true,
    isTakenOver: () => false,
    mayNeedNumPy: () => true,
    noteNumPy() {},
    serve: (python) => python.serve_kiosk(),
    begin() {},
    save() {},
  };
}

/** Returns the home of a SCORM package's work. Nothing stays in the browser for another learner to see. */
export function inTheCourse(course, about) {
  let isKept = true;
  return {
    ...nowhere(),
    keeping: () => JSON.stringify({ isKept }),
    isKept: () => isKept,
    mayNeedNumPy: () => Boolean(course.launch.suspendData),
    serve: (python) => python.serve_course(JSON.stringify(about), JSON.stringify(course.launch)),
    save({ report }) {
      isKept = course.save(report);
    },
  };
}
