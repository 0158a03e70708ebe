"""These helpers start a classroom, and bring a device to it."""

from ikyd.classroom.people import nickname_requests, trial_classes


def started(school, *, is_class):
    trial_classes.open_classes(school.roster, is_class=is_class)
    return school.device(trial_classes.join(school.roster, is_class=is_class))


def arrives(school, host):
    student = school.roster.join()
    nickname_requests.note_address(school.roster, student, host)
    school.roster.note_who_is_here(
        {one.id for one in school.roster.students(1) if one.is_here} | {student.id}
    )
    return school.device(student)
