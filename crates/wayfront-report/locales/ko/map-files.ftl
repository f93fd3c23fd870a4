### Errors and notes of the map readers.

map-indentation-spaces = 모든 행 앞의 공백은 타일이 아니라 들여쓰기로 읽었습니다
map-ambiguous-empty-line = 이 빈 줄은 단순한 줄 간격일 수도 있고, 공백이 잘려 나간 행일 수도 있습니다
map-blank-line-help = 이 줄을 지우거나 `.` 같은 빈 타일로 채우세요
map-skipped-empty-line = 맵 안의 빈 줄을 건너뛰었습니다. 행으로 쓰려면 타일로 채우세요
map-too-much-padding = 직사각형이 되려면 { $padding_count }칸이 부족합니다
map-row-length-help = 모든 행의 길이를 같게 맞추세요
map-padded-rows = 짧은 행을 공백으로 채웠습니다. 편집기가 줄 끝 공백을 지웠을 수 있습니다
map-ambiguous-space-line = 공백만 있는 이 줄은 빈 줄일 수도 있고, 빈 칸으로 된 행일 수도 있습니다
map-skipped-space-line = 맵 위나 아래의 공백 줄은 빈 줄로 읽었습니다. 행으로 쓰려면 `.` 문자로 그리세요
map-ambiguous-indentation = 이 행 앞의 공백은 들여쓰기일 수도 있고 빈 칸일 수도 있습니다
map-ambiguous-indentation-help = 모든 행을 똑같이 들여쓰거나, 공백을 타일로 바꾸세요
map-ambiguous-leading-separator = 모든 행 앞의 구분자는 여백일 수도 있고, 빈 칸으로 된 열일 수도 있습니다
map-ambiguous-trailing-separator = 모든 행 끝의 구분자는 여백일 수도 있고, 빈 칸으로 된 열일 수도 있습니다
map-ambiguous-separator-help = 구분자를 지우거나, 그 열을 `0` 같은 빈 타일로 채우세요
map-ambiguous-blank-row = 값이 없는 이 행은 단순한 간격일 수도 있고 빈 칸일 수도 있습니다
map-ambiguous-blank-row-help = 이 행을 지우거나 `0` 같은 빈 타일로 채우세요
map-indentation-tabs = 모든 행 앞의 탭은 값이 없는 칸이 아니라 들여쓰기로 읽었습니다
map-skipped-blank-rows = 다른 칸에는 모두 값이 있어서, 값이 없는 행 { $blank_row_count }개를 건너뛰었습니다. 행으로 쓰려면 값을 채우세요
map-blank-cells-open = 값이 없는 칸은 바닥으로 읽었습니다
map-trailing-separator = 각 행 끝의 구분자는 칸이 아니라 여백으로 읽었습니다
map-init-cells = 타일
map-init-colors = 색상. 아무 색도 지정하지 않으면 어두운 색은 벽, 밝은 색은 빈 칸입니다
map-init-values = IntGrid 값
map-init-layers = 타일 레이어와 레이어별 타일 수
map-init-object-layers = 오브젝트 레이어와 레이어별 오브젝트 수
map-init-properties = 속성. 이름이나 번호의 규칙에 더해서 적용됩니다
map-init-objects = 오브젝트. 여기에 없는 것은 무시합니다
map-init-classes = 클래스나 enum 태그별 타일
map-init-numbers = 번호별 타일
map-format-pair = { $first }, { $second }
map-unsupported-option = { $format }에는 `{ $option }` 옵션이 없습니다
map-unsupported-option-help = { $formats } 전용인 { OPTION($option) } 옵션을 빼세요
map-ignored-option = { $formats } 전용인 { OPTION($option) } 옵션을 무시했습니다
map-other-tiles-override = 기본 의미가 따로 있는 타일이 `other_tiles` 때문에 빈 칸이 됩니다: { $names }
map-other-tiles-override-help = 기본 의미를 유지하려면 [tiles]에 { $entries } 항목을 추가하고, 빈 칸으로 쓰려면 `{ $example }` 형태로 각각 적으세요
map-unused-breaks-budget = `breaks` 자원을 쓰는 곳이 없고, 이 자원으로는 벽을 부술 수 없습니다
map-unused-breaks-budget-help = 벽을 부수려면 { OPTION("breaks") } { $amount } 옵션으로 바꾸고, 아니면 지우세요
map-default-endpoints = 시작점과 목표 지점 표시가 없어서 { $kind ->
    [gap] 테두리의 틈 { $start }에서 테두리의 틈 { $goal }까지
   *[corner] 왼쪽 위 { $start }에서 오른쪽 아래 { $goal }까지
} 가는 경로를 찾습니다
map-default-start = 시작점 표시가 없어서 { $kind ->
    [gap] 테두리의 틈
   *[corner] 왼쪽 위
} { $start }에서 출발합니다
map-default-goal = 목표 지점 표시가 없어서 { $kind ->
    [gap] 테두리의 틈
   *[corner] 오른쪽 아래
} { $goal }까지 가는 경로를 찾습니다
map-start-in-unknown-space = 시작점({ $row },{ $column })이 미탐사 영역에 있습니다
map-start-in-unknown-space-help = { OPTION("from") } 옵션에 빈 칸을 지정하거나, [tiles]에 `unknown = {"{}"}` 항목을 넣어 미탐사 영역을 여세요
map-invalid-start-help = { OPTION("from") } 옵션에 빈 칸을 행,열 형식으로 지정하세요(0부터 셉니다)
map-invalid-default-start = 시작점 표시가 없고, 왼쪽 위 칸에서도 출발할 수 없습니다: { $error }
map-invalid-default-start-help = 맵에 시작점과 목표 지점을 표시하거나 { OPTION("from") }, { OPTION("to") } 옵션을 지정하세요
map-invalid-goal-help = { OPTION("to") } 옵션을 행,열 형식으로 지정하세요(0부터 셉니다)
map-ambiguous-header = 이 줄은 `행 열` 헤더일 수도 있고 타일 행일 수도 있습니다
map-ambiguous-header-help = 헤더라면 지우고, 아니라면 맵을 [[2, 2], [0, 1]] 같은 중첩 리스트로 적으세요
map-skipped-title = 제목을 건너뛰었습니다: `{ $title }`
map-read-header = `{ $header }` 줄을 헤더로 읽었습니다
map-ambiguous-header-breaks = 헤더의 세 번째 수({ $count })가 벽을 부수는 횟수인지 알 수 없습니다
map-ambiguous-header-breaks-help = 맞다면 { OPTION("breaks") } { $count }, 아니라면 { OPTION("breaks") } 0 옵션을 지정하세요
map-ambiguous-column-labels = 이 줄은 데이터프레임의 열 이름일 수도 있고 타일 행일 수도 있습니다
map-ambiguous-column-labels-help = 열 이름이라면 `header=False, index=False` 옵션으로 저장하고, 아니라면 맵을 중첩 리스트로 적으세요
map-ambiguous-caption = 이 줄은 { $kind ->
    [title] 제목
   *[footer] 꼬리말
}일 수도 있고, `other_tiles`가 적용되는 타일 행일 수도 있습니다
map-ambiguous-caption-help = { $kind ->
    [title] 제목이라면
   *[footer] 꼬리말이라면
} 지우고, 아니라면 그 타일들을 [tiles]에 적으세요
map-format-picture = 이미지
map-format-ldtk = LDtk 프로젝트
map-format-tiled = Tiled 맵
map-format-sokoban = 소코반 레벨
map-format-moving-ai = Moving AI 맵
map-format-ros = ROS 맵
map-format-text = 텍스트 맵
map-picture-format-help = 이미지라면 PNG, GIF, BMP, JPEG, PGM 중 하나로 저장하세요
map-missing-image-feature = 이미지를 읽으려면 `image` 기능이 필요하지만 이 빌드에는 없습니다
map-missing-tiled-feature = Tiled와 LDtk 파일을 읽으려면 `tiled` 기능이 필요하지만 이 빌드에는 없습니다
map-cell-range = { $top }~{ $bottom }행, { $left }~{ $right }열
map-init-invalid-guesses = 추측한 규칙으로는 맵을 읽을 수 없어서 주석으로 남겼습니다
map-init-no-wall = 벽으로 보이는 타일이 없습니다. 벽 타일에 `solid = true` 설정을 넣으세요
map-init-no-start = 시작점으로 보이는 타일이 없습니다. 타일에 `start = true` 설정을 넣거나 { OPTION("from") } 옵션을 쓰세요
map-init-no-goal = 목표 지점으로 보이는 타일이 없습니다. 타일에 `goal = true` 설정을 넣거나 { OPTION("to") } 옵션을 쓰세요
map-init-introduction =
    맵에 있는 이름으로 추측한 규칙입니다. 줄마다 확인하세요. 뒤의 수는 개수입니다.
    타일 설정: solid, start, goal, cost, gives, opens, needs, spends, refills, joined.
    이동 설정: enter, leave, to, slides, climb, collapses, box, target.
    스위치와 문 설정: toggles, sets, only_if.
map-init-other-tiles = 아래에 없는 타일은 모두 빈 칸입니다.
map-init-omitted = 그 밖에 더 드문 항목 { $count }개
map-init-empty-cell = 모든 타일 레이어에서 비어 있는 칸
map-too-many-tiles = 맵에는 타일을 최대 65536종류까지 쓸 수 있습니다
map-misplaced-other-tiles-help = `other_tiles` 설정을 [tiles] 밖으로 꺼내 규칙 파일 맨 위로 옮기세요
map-other-tiles-instead-help = 또는 규칙 파일 맨 위에 `other_tiles = {"{}"}` 설정을 넣으면 나머지가 모두 빈 칸이 됩니다
map-other-tiles-afterward-help = 그런 다음 규칙 파일 맨 위에 `other_tiles = {"{}"}` 설정을 넣으면 나머지가 모두 빈 칸이 됩니다
map-add-rules-help = 맵의 모든 타일을 [tiles]에 적은 규칙 파일을 지정하세요{ $entry_count ->
    [0] .
   *[other] (예: { $entries }).
} { $alternative }
map-add-tiles-help = 각 타일을 [tiles]에 추가하세요{ $entry_count ->
    [0] .
   *[other] (예: { $entries }).
} { $alternative }
map-nearest-tile-help = `{ $name }` 타일의 오타인가요? 아니라면 { $help }
map-other-tiles-no-walls = 벽인 칸이 없습니다. `other_tiles`가 적용된 타일: { $names }
map-no-worlds = 이 파일의 레벨은 월드를 이루지 않습니다
map-only-one-level = 레벨이 하나뿐입니다
map-no-levels = 레벨이 없습니다
map-level-out-of-range = 레벨 번호는 1부터 { $count }까지입니다
map-several-worlds = 월드가 여러 개입니다: { $names }
map-several-worlds-help = { OPTION("level") } 옵션에 월드 이름을 지정하세요
map-unknown-level = 이름이 `{ $requested }`인 레벨이 없습니다
map-choose-level-help = { OPTION("level") } 옵션에 이름이나 번호(1부터)를 지정하세요
map-choose-level-or-world-help = { OPTION("level") } 옵션에 이름이나 번호(1부터)를 지정하세요. `world`를 지정하면 모든 레벨을 이어 붙입니다
map-choose-level-or-named-world-help = { OPTION("level") } 옵션에 이름이나 번호(1부터)를 지정하세요. 월드 이름을 지정하면 그 월드의 레벨을 이어 붙입니다
map-several-levels = 레벨 { $count }개 중에서 하나를 골라야 합니다: { $names }
map-line-maze = 선은 벽으로, 글자 하나는 한 칸으로 읽었습니다
map-ambiguous-underscore = `_` 문자는 그 칸 아래의 벽일 수도 있고, `other_tiles`가 적용되는 빈 칸일 수도 있습니다
map-ambiguous-underscore-help = 벽이라면 별도의 행에 `-` 문자로 그리고, 빈 칸이라면 모든 타일을 [tiles]에 적으세요
map-linked-unreadable = 맵이 참조하는 `{ $path }` 파일을 읽을 수 없습니다: { $cause }
map-linked-unreadable-help = 맵이 참조하는 파일은 저장할 때와 같은 상대 경로에 두세요
map-linked-not-given = 맵이 참조하는 `{ $reference }` 파일이 주어지지 않았습니다
map-linked-not-given-help = 두 파일을 함께 여세요
map-linked-no-directory = 맵의 디렉터리를 알 수 없습니다
map-linked-not-a-file = 일반 파일이 아닙니다
map-linked-wrong-format = 맵이 참조하는 `{ $path }` 파일은 { $expected } 형식이 아닙니다
map-linked-wrong-format-help = 참조 경로를 고치거나, 편집기에서 그 파일을 다시 저장하세요
map-linked-invalid-at = 맵이 참조하는 `{ $path }` 파일은 { $expected } 형식이 아닙니다: { $line }번째 줄 { $column }번째 글자의 문법이나 인코딩이 잘못되었습니다
map-linked-invalid = 맵이 참조하는 `{ $path }` 파일은 { $expected } 형식이 아닙니다: 문법이나 인코딩이 잘못되었습니다
map-list-help = 맵을 [[0, 1], [0, 0]] 같은 행의 리스트로 적으세요
map-list-invalid-string = 이 문자열에 이스케이프가 있거나 닫는 따옴표가 없습니다
map-list-too-deep = 리스트가 너무 깊게 중첩되었습니다
map-list-unmatched-bracket = 이 괄호와 짝이 맞는 여는 괄호가 없습니다
map-list-different-parent = 이 행은 첫 행과 같은 리스트에 있지 않습니다
map-list-expected-row = 괄호로 감싼 행이 와야 합니다
map-list-unclosed = 이 리스트가 닫히지 않았습니다
map-invalid-moves = 이동 방향 수는 4 또는 8이어야 합니다(입력값: { $moves })
map-portal-help = `to`에는 벽이 아닌 다른 칸 하나에만 쓰인 타일을 적어야 합니다. 포털 쌍마다 별도의 타일을 쓰세요
map-invalid-size = 가로 { $columns }칸, 세로 { $rows }칸이지만, 맵의 칸 수는 1 이상 { $max_cells } 이하여야 합니다
map-moving-ai-header-help = 헤더는 `type octile`, `height N`, `width N`, `map` 줄로 이루어집니다
map-moving-ai-truncated = `map` 줄이 나오기 전에 파일이 끝났습니다
map-moving-ai-invalid-header = 헤더 줄이 와야 합니다
map-moving-ai-missing-size = `map` 줄 앞에 높이와 너비가 있어야 합니다
map-near-miss = 규칙의 [tiles]에 있는 `{ $rule }` 항목은 { $difference ->
    [case] 대소문자를 구분하는데
   *[spelling] 어디에도 쓰이지 않는데
}, 맵의 `{ $name }` 타일에는 맞는 규칙이 없습니다
map-near-miss-help = 같은 타일이라면 철자를 맞추고, 아니라면 { $key } 규칙도 추가하세요
map-no-rows = 맵의 행이 나오기 전에 입력이 끝났습니다
map-no-rows-help = 한 줄에 한 행씩 `S.#G` 형태로 그리세요
map-row-length = 행의 길이는 { $columns }칸이어야 하지만, 이 행은 { $count }칸입니다
map-header-mismatch = 헤더에는 { $expected_rows }행 { $expected_columns }열이라고 적혀 있지만, 맵은 { $rows }행 { $columns }열입니다
map-header-swapped-help = 행과 열이 뒤바뀐 것 같습니다. 헤더에서 두 수의 순서를 바꾸세요
map-header-mismatch-help = 헤더나 행을 고치세요
map-skipped-comments = `#` 문자로 시작하는 주석을 건너뛰었습니다
map-ambiguous-pipe = 모든 칸 사이에 있는 `|` 문자는 구분자일 수도 있고 벽일 수도 있습니다
map-ambiguous-pipe-help = 구분자라면 `,` 문자로, 벽이라면 `#` 문자로 바꾸세요
map-ambiguous-spaces = 한 열 걸러 나오는 공백은 구분자일 수도 있고 빈 칸일 수도 있습니다
map-ambiguous-spaces-help = 구분자라면 지우고, 아니라면 `.` 문자로 바꾸세요
map-unknown-tile-entry = `{ $name }` ({ $count }칸, 첫 위치 { $row },{ $column })
map-unknown-tile = 알 수 없는 타일: { $tiles }
map-unknown-tiles = 알 수 없는 타일 { $count }종류: { $tiles }
map-unknown-tiles-truncated = 알 수 없는 타일이 { $count }종류를 넘습니다: { $tiles } 등
map-crop-no-frame = { OPTION("crop") } 옵션이 바깥 벽을 찾지 못해서, 그려진 부분 전체({ $range })를 남겼습니다
map-ambiguous-protrusion = 미로({ $range })의 바깥 벽에 닿은 부분이 여백의 글자인지 맵의 일부인지 알 수 없습니다
map-ambiguous-protrusion-help = 그 벽 안에서만 이동하려면 { OPTION("crop") } 옵션을 지정하세요
map-no-crop-help = 바깥으로 돌아가는 경로를 허용하려면 { OPTION("no-crop") } 옵션을 지정하세요
map-dropped-margin = 경로가 미로 안에 머물도록 여백을 제외했습니다. 여백을 유지하려면 { OPTION("no-crop") } 옵션을 지정하세요
map-endpoint-in-dropped-margin = { $endpoint } 위치가 제외되는 여백에 있습니다
map-endpoint-in-dropped-margin-help = { $range } 안의 칸을 고르거나 { OPTION("crop") } 옵션을 빼세요
map-endpoint-default = 기본 시작점이나 목표 지점
map-endpoint-in-margin = { $endpoint } 위치가 미로 바깥 여백에 있는데, 여백이 빈 칸인지 맵 밖인지 알 수 없습니다
map-endpoint-in-margin-help = 미로 안에서만 이동하려면 바깥 벽 안쪽({ $range })의 칸을 { OPTION("from") }, { OPTION("to") } 옵션에 지정하세요
map-endpoint-option = { $role ->
    [start] 시작점
   *[goal] 목표 지점
} { $row },{ $column }
map-endpoint-marker = `{ $name }` 표시
map-ros-gray = 회색 205를 ROS 맵의 미탐사 영역으로 읽었습니다. YAML 파일을 지정하거나 직접 고르세요. { OPTION("threshold") } { $threshold } 옵션은 벽으로, { OPTION("threshold") } 128 옵션은 빈 칸으로 읽습니다
map-ambiguous-gray = 회색 205는 빈 칸일 수도 있고 ROS 맵의 미탐사 영역일 수도 있습니다
map-ambiguous-gray-help = 맵의 YAML 파일을 지정하거나 직접 고르세요. { OPTION("threshold") } { $threshold } 옵션은 벽으로, { OPTION("threshold") } 128 옵션은 빈 칸으로 읽습니다
map-mixed-cells = 어두운 픽셀과 밝은 픽셀이 섞인 { $count }칸은 가운데 픽셀로 판정했습니다
map-no-walls = 벽인 칸이 없습니다
map-pale-walls-threshold-help = 더 어두운 픽셀이 벽이라면 { OPTION("threshold") } { $midpoint } 옵션을 지정하세요
map-pale-walls-alpha-help = 투명한 픽셀은 흰색으로 읽으므로 벽을 어두운 색으로 그리세요
map-pale-walls = 밝기가 128보다 어두운 픽셀이 거의 없어서, 벽이 옅은 색인지 아예 없는지 알 수 없습니다
map-pale-walls-open-help = 빈 칸이라면 { OPTION("threshold") } 128 옵션을 지정하세요
map-no-named-colors = 규칙의 [tiles]에 "#ff0000" 같은 색상이 없어서, 어두운 색은 벽으로, 밝은 색은 빈 칸으로 읽었습니다
map-lossy-colors = JPEG는 색을 정확히 보존하지 않으므로, 지정한 색과 가까운 색은 그 색으로 읽었습니다
map-unknown-color-help = 밝기로 읽으려면 { OPTION("threshold") } 128 옵션을 지정하세요
map-missing-marker-color = 시작점이나 목표 지점을 나타내는 `{ $name }` 색상의 칸이 없습니다
map-picture-too-large = 이미지가 너무 큽니다
map-picture-undecodable = 이미지를 디코딩할 수 없습니다: { $error }
map-picture-undecodable-help = PNG로 다시 내보내세요
map-picture-truncated = JPEG 이미지가 중간에 잘렸습니다
map-picture-truncated-help = 다시 복사하거나 내보내세요
map-picture-too-many-bytes = 이미지가 { $width }×{ $height }픽셀이어서 디코딩하면 2 GiB를 넘습니다
map-picture-too-many-bytes-help = 크기를 줄이거나 회색조로 저장하세요
map-picture-indivisible = { $width }×{ $height }픽셀 이미지는 { $cell_size }픽셀 크기의 칸으로 나누어떨어지지 않습니다
map-picture-indivisible-help = 편집기에서 칸 크기에 맞게 자르거나 { OPTION("cell") } 옵션 값을 바꾸세요
map-ros-resolution = 한 칸은 픽셀 하나({ $meters } m)이고, 비용은 칸 수로 셉니다
map-ros-free-gray = `free_thresh: { $free }` 설정에서는 Nav2와 마찬가지로 회색 205가 빈 칸이 됩니다. 미탐사 영역이라면 `free_thresh: 0.196`으로 적으세요
map-sokoban-pusher-count = 소코반 레벨에는 플레이어가 하나여야 하지만, 이 레벨에는 { $count }명입니다
map-sokoban-pusher-count-help = 플레이어를 `@` 또는 `+` 문자로 표시하거나, 레벨 사이에 빈 줄을 넣거나, { OPTION("from") } 옵션을 지정하세요
map-sokoban-ambiguous-goal = 상자는 { $box_count }개, 목표 칸은 { $target_count }개여서, 모든 목표 칸을 채워야 하는지 모든 상자를 놓아야 하는지 알 수 없습니다
map-sokoban-ambiguous-goal-help = 개수를 같게 맞추거나, [goal]에 `covered = true` 설정이 있는 규칙 파일을 지정하세요
map-sokoban-unequal-counts = 상자는 { $box_count }개, 목표 칸은 { $target_count }개입니다. 모든 목표 칸을 채워야 합니다
map-sokoban-ambiguous-blank = 벽이 닫혀 있지 않아서 { $row },{ $column } 위치의 공백이 바닥인지 레벨 바깥인지 알 수 없습니다
map-sokoban-ambiguous-blank-help = 벽을 닫거나, 그 바닥을 `-` 문자로 적으세요
map-sokoban-open-walls = 벽이 닫혀 있지 않습니다. 바닥이 { $row },{ $column } 위치에서 가장자리에 닿습니다
map-sokoban-too-large = 소코반 레벨은 최대 { $max }행 { $max }열입니다
map-sokoban-empty-run = 반복 횟수가 0입니다
map-sokoban-unmatched-parenthesis = 이 `)` 괄호와 짝이 맞는 `(` 괄호가 없습니다
map-sokoban-invalid-square = 소코반 레벨에 쓸 수 없는 문자입니다: { $character }
map-sokoban-invalid-square-help = 쓸 수 있는 문자는 `#@+$*.`이고, 바닥은 공백, `-`, `_` 중 하나입니다
map-sokoban-unclosed-parenthesis = 이 `(` 괄호가 같은 줄에서 닫히지 않았습니다
map-sokoban-missing-square = 반복 횟수 뒤에 칸 문자가 와야 합니다
map-sokoban-invalid-xml = XML 형식이 잘못되었습니다: { $error }
map-sokoban-row-outside-level = <L> 요소가 <Level> 밖에 있습니다
map-sokoban-truncated-xml = </SokobanLevels> 태그가 나오기 전에 파일이 끝났습니다
map-ros-subject = ROS 맵
