### The playground's lessons.
### The browser only substitutes variables: selectors and references are not supported.

lessons-wave-title = 왜 처음 도달한 경로가 최단 경로일까요?

lessons-wave-spread-title = 탐색은 물결처럼 퍼집니다
lessons-wave-spread-text = 칸에 적힌 수는 탐색이 그 칸에 처음 닿은 걸음 수입니다. 한 걸음에 갈 수 있는 칸을 모두 본 다음 두 걸음에 갈 수 있는 칸을 보는 식입니다. 물결이 목표에 닿았다면, 더 짧은 경로는 이미 모두 가 보았고 그중 목표에 닿은 것은 없다는 뜻입니다.
lessons-wave-spread-task = 경로 위를 드래그해 벽을 세우고, 물결이 돌아가는 모습을 보세요.

lessons-wave-queue-title = 큐가 순서를 지킵니다
lessons-wave-queue-text = 탐색은 칸에 도달할 때마다 상태를 하나 만듭니다. 점선으로 두른 칸의 상태는 큐에서 기다리고 있고, 먼저 들어간 것부터 나옵니다. 그래서 큐 안의 걸음 수는 많아야 두 가지이고 작은 쪽이 앞에 있습니다. 스택을 쓰면 이 순서가 깨지고 최단 경로도 보장되지 않습니다.
lessons-wave-queue-task = 방향키나 버튼으로 한 단계씩 넘기면서 큐의 수를 지켜보세요.

lessons-wave-duplicates-title = 나중에 도달한 상태는 쓸모가 없습니다
lessons-wave-duplicates-text = 한 칸에 이르는 길은 여러 가지입니다. 나중에 도달한 상태가 거기서 할 수 있는 일은 첫 상태도 모두 할 수 있고, 더 늦지도 않습니다. 그래서 첫 상태만 남기고 나머지는 버립니다.
lessons-wave-duplicates-task = 목록에서 상태를 고르면 그 경로가 그려집니다. ‘살펴보기’를 누르면 다른 칸의 목록도 볼 수 있습니다.

lessons-wave-visited-title = 그래서 방문 표시 하나면 됩니다
lessons-wave-visited-text = 단순한 규칙은 닿은 칸마다 방문 표시를 하고 다시는 오지 않습니다. 이 문제에서는 어느 칸에 있느냐만으로 이후 탐색이 정해지므로, 어떤 미로에서도 두 탐색의 답이 같습니다.
lessons-wave-visited-task = 두 답이 달라지는 미로를 그려 보세요. 여기서는 안 되지만 다음 강의에서는 됩니다.

lessons-walls-title = 벽을 부술 수 있으면 왜 방문 표시만으로는 안 될까요?

lessons-walls-failure-title = 표시 하나로는 틀릴 수 있습니다
lessons-walls-failure-text = 이제 벽을 K개까지 부술 수 있습니다. 벽을 일찍 부순 물결은 앞서 나가면서 지나는 칸마다 방문 표시를 합니다. 그런데 뒤에 꼭 부숴야 하는 벽이 나오면, 경로가 있는데도 단순한 탐색은 막히고 맙니다.
lessons-walls-failure-task = 목표 앞의 벽에 틈을 내거나 K를 바꿔 보세요. 방문 표시가 운 좋게 맞는 것은 언제인가요?

lessons-walls-loss-title = 기회를 아낀 경로를 버립니다
lessons-walls-loss-text = 방문 표시가 틀리는 입력에서는 두 탐색이 어긋나는 순간에 멈춥니다. 한 경로는 벽을 부수고 일찍 와서 표시를 했고, 다른 경로는 기회를 아낀 채 먼 길로 왔습니다. 최단 경로로 이어지는 것은 나중에 온 쪽인데 표시 때문에 버려집니다.
lessons-walls-loss-task = 출발점 근처의 벽을 옮기면 어긋나는 칸도 따라 옮겨 갑니다.

lessons-walls-dominance-title = 벽을 덜 부순 상태는 남깁니다
lessons-walls-dominance-text = 나중 상태는, 먼저 도달한 상태가 벽을 그보다 많이 부수지 않았을 때만 버려도 됩니다. 그래야 먼저 도달한 상태가 모든 이동을 그대로 따라 할 수 있습니다. 그러니 방문 표시 대신 칸마다 지금까지 가장 적게 부순 벽의 수를 적어 두면 됩니다. 경로 밖의 칸에서 모서리에 있는 수가 그것입니다.
lessons-walls-dominance-task = 상태 목록을 읽은 뒤 K를 늘려 보세요. 이 규칙으로 상태가 얼마나 줄어드는지는 아래 표에 있습니다.

lessons-speeds-title = 왜 속도가 상태에 들어가야 할까요?

lessons-speeds-failure-title = 돌마다 표시 하나로는 틀릴 수 있습니다
lessons-speeds-failure-text = 점프는 직전 점프와 같거나 한 칸 길거나 짧아야 합니다. 이 길이를 속도라고 하고, 그림에서는 속도마다 한 줄씩 그립니다. 단순한 탐색은 돌마다 한 번만 내려앉기 때문에 같은 돌의 다른 속도는 시도하지 않습니다.
lessons-speeds-failure-task = 돌이 있는 세로줄을 누르면 그 돌을 막거나 풀 수 있습니다.

lessons-speeds-loss-title = 같은 돌이라도 이후 탐색이 다릅니다
lessons-speeds-loss-text = 직전 점프가 다음에 할 수 있는 점프를 정합니다. 그래서 같은 돌에 다른 속도로 온 두 상태는 다음에 갈 수 있는 돌이 다릅니다. 방문 표시가 틀리는 입력에서는, 버려진 상태가 바로 최단 경로로 이어지는 상태입니다.
lessons-speeds-loss-task = 버려진 상태에서 목표까지 이어지는 점선을 따라가 보세요.

lessons-speeds-incomparable-title = 무조건 더 좋은 속도는 없습니다
lessons-speeds-incomparable-text = 부순 벽은 적을수록 언제나 유리했습니다. 속도에는 그런 우열이 없습니다. 빠르면 느릴 때 못 넘는 틈을 넘지만, 느릴 때 밟을 수 있는 돌을 지나쳐 버립니다. 그래서 돌마다 속도별로 첫 상태를 남깁니다. 세 강의의 원리는 하나입니다. 이후 탐색을 바꾸는 것은 모두 상태에 넣고, 다른 상태가 모든 이동을 따라 할 수 있을 때만 상태를 버립니다.
lessons-speeds-incomparable-task = 도달할 수 있는 가장 높은 속도를 경로가 쓰지 않는 돌을 찾아보세요.

lessons-input-title = 열두 문제 중 하나의 입력을 붙여 넣으세요
