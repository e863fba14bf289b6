//! What the demo theatre is playing.

pub struct Run {
    pub title: &'static str,
    pub description: &'static str,
    pub poster: &'static [u8],
    pub running_minutes: i64,
    pub top_price: i64,
    pub standing_places: i64,
    pub dates: &'static [Date],
}

pub struct Date {
    pub days_ahead: i64,
    pub time: &'static str,
    pub note: &'static str,
    /// Who has been given the house, and how many seats they have left for others.
    pub guests: Option<(&'static str, i64)>,
}

const fn on(days_ahead: i64, time: &'static str) -> Date {
    Date { days_ahead, time, note: "", guests: None }
}

pub const SEASON: [Run; 4] = [
    Run {
        title: "The Tempest",
        description: "A storm, an island and one last spell.\n\n\
            Twelve years after his brother set him adrift, Prospero has his enemies within reach, and \
            one afternoon in which to choose between revenge and mercy. Shakespeare's late romance is \
            played on a bare stage, with **live music** and a great deal of water.\n\n\
            ## Good to know\n\n\
            - There is one interval, of twenty minutes.\n\
            - The first scene has thunder and flashing lights.\n\
            - The front row may get wet.",
        poster: include_bytes!("pictures/tempest.png"),
        running_minutes: 150,
        top_price: 5400,
        standing_places: 0,
        dates: &[
            on(7, "19:30"),
            Date { note: "With captions.", ..on(8, "19:30") },
            on(9, "14:30"),
            on(9, "19:30"),
            // Sample programs buy from the first four dates, so only later ones are full.
            Date { note: "Schools' matinee.", guests: Some(("Schools", 0)), ..on(10, "11:00") },
            Date { note: "Last night.", guests: Some(("Friends", 24)), ..on(10, "19:30") },
        ],
    },
    Run {
        title: "The Importance of Being Earnest",
        description: "Two bachelors, one borrowed name and a handbag.\n\n\
            Jack is Ernest in town, Algernon is Ernest in the country, and neither of the women they \
            love would marry a man called anything else. Oscar Wilde's comedy comes with *tea and \
            cucumber sandwiches* in the interval.",
        poster: include_bytes!("pictures/earnest.png"),
        running_minutes: 135,
        top_price: 4600,
        standing_places: 0,
        dates: &[on(12, "14:30"), on(13, "19:30"), on(14, "19:30")],
    },
    Run {
        title: "The Magic Flute",
        description: "Mozart's fairy tale, sung in English with a chamber orchestra.\n\n\
            A prince, a bird-catcher and a queen with the highest notes in opera. It is a good first \
            opera for anybody over seven.",
        poster: include_bytes!("pictures/flute.png"),
        running_minutes: 170,
        top_price: 7200,
        standing_places: 24,
        dates: &[on(20, "19:00"), on(22, "19:00"), on(24, "15:00")],
    },
    Run {
        title: "Late Jazz at the Mill",
        description: "The house quintet plays two sets. The gallery is open for standing, and the \
            bar until the last note.",
        poster: include_bytes!("pictures/jazz.png"),
        running_minutes: 120,
        top_price: 3400,
        standing_places: 60,
        dates: &[on(27, "21:00")],
    },
];
