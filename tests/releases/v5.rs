//! The score sheet.

use std::fs;

use crate::support::classroom::{SAMPLE, ranking};
use crate::support::process::{assert_shows, folder, output, run};

#[test]
fn a_lesson_stops_at_the_bell_and_goes_on_with_one_pupil_more() {
    let path = format!("{}/sheet.csv", folder("bell"));
    let line = format!(
        "classroom --rules 'two-dice rounds=3' --save '{path}' --rolls 5,4,1,2,2,3,3,4,6,6,2,2 \
        'Roth, Mia' Zoë =Sam=rolls:1"
    );
    // Mia has sat down in the third round, which is not finished.
    let screen = output(&line, "mia\n\nall\nmia\nquit\n");
    assert_shows(&screen, &format!("--example classroom -- --resume {path}\n"));
    assert_shows(&screen, "Round 3 is not finished, and will be played again.");
    assert_eq!(ranking(&screen), ["1. Roth, Mia: 21", "2. =Sam: 14", "3. Zoë: 12"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE);

    fs::write(&path, format!("{SAMPLE}Al\n")).unwrap();
    let run = run(&format!("classroom --resume '{path}' --rolls 2,2"), "all\n");
    assert_shows(&run.output, "\nRound 3 of 3.\n");
    let result = ["1. Roth, Mia: 25", "2. =Sam: 18", "3. Zoë: 16", "4. Al: 4"];
    assert_eq!(ranking(&run.output), result);
    assert!(fs::read_to_string(&path).unwrap().ends_with(",9,14,18\nAl,,0,0,4\n"));
    let screen = output(&format!("classroom --resume '{path}' --save '{path}.copy'"), "");
    assert_eq!(ranking(&screen), result);
    assert_eq!(fs::read(format!("{path}.copy")).unwrap(), fs::read(&path).unwrap());
}

#[test]
fn each_name_comes_back_as_the_release_that_stored_it_meant_it() {
    let path = format!("{}/sheet.csv", folder("stored-names"));
    for (release, cells, names) in [
        ("0.1.4", "Total 'Total ''Total 'Sum '=Al", "Total 'Total ''Total 'Sum =Al"),
        ("0.2.0", "Totals 'Totals", "Totals 'Totals"),
        ("0.2.0", "Median 'Sum 'Total ''Total", "Median 'Sum Total 'Total"),
        ("0.2.1", "'Totals ''Totals 'Sum", "Totals 'Totals Sum"),
        ("0.2.1", "'Me\u{301}an Méan Zoë Zoe\u{308}", "Me\u{301}an Méan Zoë Zoe\u{308}"),
    ] {
        let rows: String = cells.split(' ').map(|cell| format!("{cell},,5\n")).collect();
        fs::write(&path, format!("\u{feff}Rules,classic rounds=1\nName,Plan,Round 1\n{rows}"))
            .unwrap();
        let places: Vec<_> = names.split(' ').map(|name| format!("1. {name}: 5")).collect();
        for sheet in [format!("'{path}' --save '{path}.{release}'"), format!("'{path}.{release}'")]
        {
            let screen = run(&format!("classroom --resume {sheet}"), "").output;
            assert_eq!(ranking(&screen), places, "{release}");
        }
    }
}
