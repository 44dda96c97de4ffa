# shellcheck shell=bash
# The made-up library that the README's tour shows.

# A film, how many days ago it was watched, its rating and a note.
tour_diary='portrait-of-a-lady-on-fire-2019,1,10,The last shot.
hot-fuzz-2007,3,8,
my-neighbor-totoro-1988,4,10,Rainy day. The bus stop again.
memories-of-murder-2003,8,9,
knives-out-2019,11,7,
die-hard-1988,13,8,As every year.
in-the-mood-for-love-2000,19,9,
the-third-man-1949,24,9,That zither.
whiplash-2014,30,8,
persepolis-2007,37,8,
rear-window-1954,41,9,
mad-max-fury-road-2015,48,9,
shoplifters-2018,55,9,
run-lola-run-1998,63,7,
the-iron-giant-1999,70,8,
die-hard-1988,378,8,'

tour_to_watch=(movie:chinatown-1974 movie:another-round-2020 movie:akira-1988 movie:a-separation-2011
  tv:severance-2022 movie:moonlight-2016 movie:anatomy-of-a-fall-2023 movie:children-of-men-2006)

tour_files=('Akira (1988)' 'Children of Men (2006)' 'Moonlight (2016)' 'Hot Fuzz (2007)' 'Knives Out (2019)')

# Makes that library with the program $1, for a user whose home is the empty folder $2.
make_library() {
  local home=$2
  local blossom=(env -i PATH="$PATH" HOME="$home" LANG=C.UTF-8 "$1" --source starter)
  mkdir -p "$home/.config/blossom" "$home/Videos"
  cat >"$home/.config/blossom/config.json" <<'JSON'
{
  "rows": [
    {"list": "to-watch", "title": "To Watch"},
    {"list": "watched", "sort": "watched", "title": "Lately Watched"},
    "for-you",
    "top-movies"
  ]
}
JSON

  local title days rating note
  while IFS=, read -r title days rating note; do
    "${blossom[@]}" watch "starter:movie:$title" --on "$days days ago" --rating "$rating" ${note:+--note "$note"}
  done <<<"$tour_diary"

  "${blossom[@]}" add "${tour_to_watch[@]/#/starter:}"

  for title in "${tour_files[@]}"; do
    truncate --size 700M "$home/Videos/$title.mkv"
  done
  "${blossom[@]}" scan "$home/Videos"
}
